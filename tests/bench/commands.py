"""Times every scene, every command and the importer, on small and large inputs."""
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import models
from harness import KMSLIGHT, SCENES, kmslight, kmslight_json, sets
from kiosk import without_display


def milliseconds(action, runs=5):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def peak_mib(*arguments):
    """The most memory that the program or its importer held. A fresh parent keeps this process's own out of it."""
    measure = ("import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
               "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)")
    return float(subprocess.check_output([sys.executable, "-S", "-c", measure, KMSLIGHT, *map(str, arguments)]))


def scenes():
    print("| Milliseconds a frame | " + " | ".join(SCENES) + " |\n" + "|---" * (len(SCENES) + 1) + "|")
    for size, antialias in (("800x480", "yes"), ("1920x1080", "auto")):
        times = [kmslight_json("bench", "--scene", scene, "--size", size, "--frames", 40, "--controls", "keyboard",
                               *sets(f"antialias={antialias}"))["ms_p50"] for scene in SCENES]
        print(f"| {size}{', 4x' * (antialias == 'yes')} | " + " | ".join(f"{t:.1f}" for t in times) + " |", flush=True)


def imports(folder):
    print("\n| Triangles | Import, s | Importer's MiB | First frame from the cache, × the teapot's | Kiosk's MiB |")
    print("|---|---|---|---|---|")
    frame = ["render", "--scene", "blinn-phong", "--size", "1280x720", "--output", folder / "x.png"]
    print(f"| the teapot | | | 1 | {peak_mib(*frame):.0f} |")
    for triangles in (20000, 200000, 2000000, *map(int, sys.argv[1:])):
        path = folder / "scan.ply"
        path.write_bytes(models.binary_ply(*models.scan(triangles, seed=11)))
        start = time.perf_counter()
        memory = peak_mib("inspect", path)
        seconds = time.perf_counter() - start
        own = [*frame, *sets(f"mesh={path}")]
        ratio = statistics.median(milliseconds(lambda: kmslight(*own), 1) / milliseconds(lambda: kmslight(*frame), 1)
                                  for _ in range(11))
        print(f"| {triangles:,} | {seconds:.2f} | {memory:.0f} | {ratio:.2f} | {peak_mib(*own):.0f} |", flush=True)


def scans(folder):
    print("\n| Textured scan | Import, s | Importer's MiB |\n|---|---|---|")
    for quads, patch, size in ((100, 50, 2048), (100, 50, 8192), (710, 10, 8192)):
        path = folder / "knot.glb"
        path.write_bytes(models.knot_glb(quads, patch, size))
        start = time.perf_counter()
        memory = peak_mib("inspect", path)
        print(f"| {2 * quads ** 2:,} triangles, {(quads // patch) ** 2:,} charts, a JPEG of {size}² | "
              f"{time.perf_counter() - start:.2f} | {memory:.0f} |", flush=True)


def commands(folder):
    small, large = folder / "small.ini", folder / "large.ini"
    small.write_text("[scene a]\ntitle = One\n")
    large.write_text("".join(f"[scene s{i}]\ncaption = {f'Words about scene {i}. ' * 300}\nknobs = detail, spin\n"
                             "presets = pin, wide, fine\n" for i in range(64)))
    rows = {f"`render` at {size}": lambda size=size: kmslight("render", "--size", size, "--output", folder / "x.png")
            for size in ("320x240", "1920x1080", "3840x2160")}
    rows["`check`, one scene"] = lambda: kmslight("check", small)
    rows["`check`, 64 scenes in 400 KB"] = lambda: kmslight("check", large)
    rows["`inspect`, cached"] = lambda: kmslight("inspect", folder / "scan.ply")
    rows["`doctor`"] = lambda: kmslight("doctor", status=None)
    print("\n| Command | Milliseconds |\n|---|---|")
    for name, action in rows.items():
        print(f"| {name} | {milliseconds(action):.0f} |", flush=True)
    for name, command, file in (("`ctl status`", "status", small), ("`ctl reload`, one scene", "reload", small),
                                ("`ctl reload`, 64 scenes", "reload", large)):
        with without_display(folder, "--exhibit", file) as kiosk:
            print(f"| {name} | {milliseconds(lambda: kmslight('ctl', '--socket', kiosk.socket, command)):.0f} |")
    print()


if __name__ == "__main__":
    scratch = Path(tempfile.mkdtemp())
    os.environ["XDG_CACHE_HOME"] = os.environ["XDG_STATE_HOME"] = str(scratch)
    try:
        scenes()
        imports(scratch)
        scans(scratch)
        commands(scratch)
    finally:
        shutil.rmtree(scratch)
