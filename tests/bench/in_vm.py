"""The kiosk on a real kernel, beside kmscube. Under emulation only counts and ratios mean anything."""
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from evdev import ecodes as e

from devices import Device
from harness import BUILD, KMSLIGHT, SCENES, sets
from kiosk import Kiosk, resident_kib, wait_for
from machine import VKMS, plug

REFRESH = 1e6 / 60


def start_up(folder, command):
    """Seconds until the first drawn frame is handed to the kernel, and the MiB held once it has run for a while."""
    log = folder / "events"
    log.write_text("")
    start = time.monotonic()
    # kmscube ends when its standard input can be read.
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                          env={**os.environ, "LD_PRELOAD": str(BUILD / "spy.so"), "SPY_LOG": str(log)}) as process:
        while not (commits := re.findall(r"(\d+) (?:modeset|commit)\n", log.read_text())):
            time.sleep(0.25)
        time.sleep(15)
        memory = resident_kib(process.pid) / 1024
        process.terminate()
    return int(commits[0]) / 1e6 - start, memory


def beside_kmscube(folder):
    commands = (["kmscube", "-D", VKMS], [KMSLIGHT, *sets(f"card={VKMS}")])
    rounds = [[start_up(folder, command) for command in commands] for _ in range(4)][1:]  # the first fills the caches
    print(f"| Start to first frame, × kmscube's | {statistics.median(b[0] / a[0] for a, b in rounds):.2f} |")
    print(f"| Resident memory over kmscube's, MiB | {statistics.median(b[1] - a[1] for a, b in rounds):.1f} |")


def latency(folder, name, mode, *settings):
    """Every scene for the first time, and each of its knobs both ways."""
    pause = random.Random(1)
    with Kiosk(folder, *sets(f"card={VKMS}", f"mode={mode}", "idle=0", *settings)) as kiosk, Device("keyboard", kiosk) as keys:
        kiosk.until(prepared=True)
        time.sleep(3)
        sent = []
        for _ in SCENES:
            for key in [e.KEY_UP, e.KEY_DOWN, e.KEY_DOWN, e.KEY_TAB] * 2 + [e.KEY_L, e.KEY_L, e.KEY_RIGHT]:
                time.sleep(0.45 + pause.random() / 50)
                sent.append(time.monotonic() * 1e6)
                keys.tap(key)
        time.sleep(1)
        events = kiosk.events()
    delays = []
    for start, at in zip(sent, [i for i, (_, event) in enumerate(events) if event == "key"], strict=True):
        after = [event for _, event in events[at:]]
        commit = at + after.index("commit") if "commit" in after else at
        if commit > at and "key" not in after[1:commit - at]:  # a knob at its end changes nothing
            delays.append((next(when for when, event in events[commit:] if event == "flip") - start) / REFRESH)
    delays.sort()
    print(f"| Key to flip, {name} at {mode}, in refreshes: median, 99th percentile | "
          f"{statistics.median(delays):.1f}, {delays[len(delays) * 99 // 100]:.1f} |")


def recovery(folder):
    with Kiosk(folder, *sets(f"card={VKMS}", "mode=640x480")) as kiosk:
        kiosk.until(prepared=True)
        for fault in ("unplugged", "commit", "flip-event", "context"):
            cause = folder / "faults" / fault
            plug(vkms="off") if fault == "unplugged" else cause.touch()
            time.sleep(3)
            seen = len(kiosk.events())
            plug(vkms="detect") if fault == "unplugged" else cause.unlink()
            ended = time.monotonic()
            time.sleep(3)
            back = wait_for(lambda: [when for when, event in kiosk.events()[seen:] if event == "flip"])[0]
            print(f"| Moving again after the fault `{fault}` ends, emulated seconds | {back / 1e6 - ended:.2f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print("| Measure | Result |\n|---|---|")
        beside_kmscube(Path(scratch))
        latency(Path(scratch), "still", "160x120", "speed=0")
        latency(Path(scratch), "turning", "160x120")
        recovery(Path(scratch))
