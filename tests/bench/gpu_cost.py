"""
`make gpu-cost`: the work of each scene's frame on the Pi's GPUs. docs/performance.md has the method.
`make gpu-cost ARGS='vc4 --scene phong --press next-preset'` takes one state apart, given options of `kmslight bench`.
"""
import json
import os
import sys
import tempfile
from pathlib import Path

import numpy
from PIL import Image

import models
from harness import BUILD, sets
from meter import budget, cost

SCAN_TRIANGLES, SCAN_TEXTURE = 50_000, 1024
MEASURES = ("Instructions, M", "Memory traffic, MB", "Buffers, MiB")
MODES = {0: "points", 1: "lines", 2: "lines", 3: "lines", 4: "triangles", 5: "triangles", 6: "triangles"}


def table(heads, rows):
    print()
    for row in (heads, ["---"] * len(heads), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def cells(instructions, bytes, buffers):
    return f"{instructions / 1e6:.1f}", f"{bytes / 1e6:.1f}", f"{buffers / 2 ** 20:.1f}"


def cells_of(each):
    return cells(each.instructions, each.bytes, each.buffers)


def break_down(driver, options):
    each = cost.measure({"state": options}, [driver])[driver]["state"]
    table(("Program", "Target", "Draws", "Vertices", "Fragments", "Fragment / vertex / binning", MEASURES[0], "Uniforms"),
          [(variant.source, variant.target, "blended " * bool(variant.blend) + MODES[variant.mode],
            round(program.vertices), round(program.fragments), f"{program.fragment} / {program.vertex} / {program.binning}",
            f"{program.instructions / 1e6:.2f}", program.uniforms) for variant, program in each.programs.items()])
    table(("Job", "Size", "Transfer", "MB"),
          [(number, f"{job.width}x{job.height}", what, f"{size / 1e6:.2f}")
           for number, job in enumerate(each.jobs, 1) for what, size in job.transfers])
    table(("Texture", "Size", "MB"),
          [(texture["sampler"], texture["size"], f"{texture['bytes'] / 1e6:.2f}") for texture in each.textures])
    largest = sorted(each.objects.elements(), key=lambda kept: -kept[1])[:8]
    table(("Largest objects kept", "MiB"), [(name, f"{size / 2 ** 20:.2f}") for name, size in largest])
    table(MEASURES, [cells_of(each)])


def write_scan(folder):
    """A scan with UVs and a texture of its own."""
    points, faces = models.scan(SCAN_TRIANGLES)
    noise = numpy.random.default_rng(1).integers(0, 256, (SCAN_TEXTURE, SCAN_TEXTURE, 3), dtype="u1")
    Image.fromarray(noise).save(folder / "scan.png")
    (folder / "scan.mtl").write_text("newmtl scan\nKd 1 1 1\nmap_Kd scan.png\n")
    uvs = (points[:, :2] - points.min()) / numpy.ptp(points)
    lines = ["mtllib scan.mtl", "usemtl scan", *(f"v {x} {y} {z}" for x, y, z in points), *(f"vt {u} {v}" for u, v in uvs),
             *(f"f {a}/{a} {b}/{b} {c}/{c}" for a, b, c in faces + 1)]
    (folder / "scan.obj").write_text("\n".join(lines) + "\n")
    return folder / "scan.obj"


def report_scenes():
    worst = {driver: {} for driver in cost.DRIVERS}
    for states in (budget.exhibit_states(), budget.extra_states()):
        for driver, figures in budget.exhibit_figures(states).items():
            worst[driver].update(budget.worst_by_scene(figures))
    (BUILD / "gpu-cost.json").write_text(json.dumps(worst, indent=2) + "\n")
    print("\nEach scene's worst example at 1080p. Buffers are those held once every scene has been shown.")
    table(("Driver", "Scene", *MEASURES),
          [*((driver, scene, *cells(**figures)) for driver, scenes in worst.items() for scene, figures in scenes.items()),
           ("both", "the budget", *cells(**budget.MUSTS))])


def report_baselines():
    with tempfile.TemporaryDirectory() as folder:
        teapot = budget.exhibit_states()["blinn-phong", ""]
        os.environ["XDG_CACHE_HOME"] = folder
        scan = [*teapot, *sets(f"mesh={write_scan(Path(folder))}")]
        subjects = {"teapot": teapot, "scan": scan, "scan, `simplify=no`": [*scan, *sets("simplify=no")]}
        edges = {"default": [], "4x multisampling": sets("antialias=yes")}
        costs = cost.measure({(subject, edge): subjects[subject] + edges[edge] for subject in subjects for edge in edges})
    print(f"\nThe scene `blinn-phong` alone. The scan has {SCAN_TRIANGLES:,} triangles and a {SCAN_TEXTURE}-pixel texture.")
    table(("Driver", "Object", "Edges", *MEASURES),
          [(driver, *state, *cells_of(each)) for driver, states in costs.items() for state, each in states.items()])


def main(arguments):
    if arguments and arguments[0] not in cost.DRIVERS:
        sys.exit(__doc__)
    print("This is counted work, not a frame rate.")
    if arguments:
        break_down(arguments[0], arguments[1:])
    else:
        report_scenes()
        report_baselines()


if __name__ == "__main__":
    main(sys.argv[1:])
