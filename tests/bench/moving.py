"""Times clips and the preview window, small and large."""
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from desktop import Weston, Xvfb
from harness import KMSLIGHT, sets


def cost(*arguments):
    """Seconds, processor seconds with ffmpeg's, and the MiB of the larger program."""
    start = time.perf_counter()
    process = subprocess.Popen([KMSLIGHT, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, arguments
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def clips(folder):
    print("\n| Clip of `spotlight` | Seconds | Processor ms a frame | Of that, drawing | Peak MiB | KB a second |\n"
          + "|---" * 6 + "|")
    for size, seconds in (("640x360", 2), ("640x360", 20), ("1920x1080", 4)):
        scene, frames = ["--scene", "spotlight", "--size", size], 25 * seconds
        drawing = cost("bench", *scene, "--frames", frames, "--json")[1]
        for kind in ("mp4", "webm", "gif"):
            path = folder / f"clip.{kind}"
            wall, processor, memory = cost("render", *scene, "--seconds", seconds, "--fps", 25, "--output", path)
            print(f"| {seconds} s at {size}, {kind} | {wall:.1f} | {1000 * processor / frames:.0f} | "
                  f"{1000 * drawing / frames:.0f} | {memory:.0f} | {path.stat().st_size / 1000 / seconds:.0f} |", flush=True)


def desktop_seconds(desktop):
    fields = Path(f"/proc/{desktop.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def window(folder):
    print("\n| Window on a 1920x1080 desktop | First picture, ms | Frames a second | Processor ms a frame | Of that, drawing | "
          "The desktop's | MiB | Wake-ups when still |\n" + "|---" * 8 + "|")
    for kind in (Xvfb, Weston):
        for size, rotate in (("800x480", 0), ("1920x1080", 0), ("1080x1920", 90), ("3840x2160", 0)):
            panel = ["--size", size, *sets(f"rotate={rotate}", "scenes=phong", "idle=0")]
            drawing = (cost("bench", *panel, "--frames", 41)[1] - cost("bench", *panel, "--frames", 1)[1]) / 40
            with kind(1920, 1080) as desktop:
                start = time.perf_counter()
                with desktop.preview(folder, *panel) as kiosk:
                    kiosk.until(lambda status: status["frames"] > 1)
                    first = time.perf_counter() - start
                    kiosk.until(prepared=True)

                    def reading():
                        return kiosk.status()["frames"], time.perf_counter(), kiosk.cpu_seconds(), desktop_seconds(desktop)
                    before = reading()
                    time.sleep(4)
                    frames, wall, ours, theirs = (b - a for a, b in zip(before, reading()))
                    kiosk.ctl("press pause")
                    kiosk.showing()
                    time.sleep(1)
                    wakeups = kiosk.wakeups()
                    time.sleep(2)
                    print(f"| {kind.__name__}, {size}{', turned' * bool(rotate)} | {1000 * first:.0f} | {frames / wall:.0f} | "
                          f"{1000 * ours / frames:.1f} | {1000 * drawing:.1f} | {1000 * theirs / frames:.1f} | "
                          f"{kiosk.resident_kib() / 1024:.0f} | {kiosk.wakeups() - wakeups} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in (clips, window):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(Path(scratch))
