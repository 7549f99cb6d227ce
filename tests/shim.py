"""The arm64 build on the real GPU drivers, with drm-shim in place of the GPU: all is compiled, nothing drawn."""
import functools
import re
import subprocess

from harness import BUILD, ROOT

DRIVERS = {"vc4": "VC4 V3D", "v3d": "V3D 4.2", "lima": "Mali4", "panfrost": "Panfrost"}
STAGES = {"MESA_SHADER_FRAGMENT": "fragment", "MESA_SHADER_VERTEX": "vertex",
          "MESA_SHADER_COORD": "binning", "MESA_SHADER_VERTEX_BIN": "binning"}

# Instructions as (fragment, vertex, binning) with Mesa 25.0.7. The straight port is the desktop shaders line for line.
# The ceiling is a first tuning, with the matrices folded on the CPU and the lighting done in the mesh's coordinates.
STRAIGHT = {"v3d": {"gouraud": (8, 231, 166), "phong": (59, 206, 166), "blinn-phong": (83, 51, 40), "spotlight": (62, 95, 40)},
            "vc4": {"gouraud": (13, 325, 139), "phong": (80, 267, 139), "blinn-phong": (124, 45, 38), "spotlight": (95, 98, 38)}}
CEILING = {"v3d": {"gouraud": (8, 79, 40), "phong": (50, 51, 40), "blinn-phong": (53, 52, 40), "spotlight": (27, 66, 40)},
           "vc4": {"gouraud": (13, 101, 38), "phong": (69, 43, 38), "blinn-phong": (87, 47, 38), "spotlight": (37, 69, 38)}}
for table in (*STRAIGHT.values(), *CEILING.values()):
    table["flat"] = table["gouraud"]


@functools.cache
def root():
    packages = subprocess.check_output([ROOT / "tools/need", "--list", "build", "run"], text=True).split()
    packages = [name for name in packages if name not in ("gcc", "pkg-config")]
    return subprocess.check_output([ROOT / "tests/rig/root", "trixie", "extract", "arm64", "base-files", "mesa-drm-shim",
                                    *packages], text=True).strip()


def run(driver, *arguments, debug=""):
    """Returns stdout, and stderr with what tests/shader_report.c adds."""
    libraries = f"{root()}/usr/lib/aarch64-linux-gnu"
    env = {"LD_LIBRARY_PATH": libraries, "MESA_LOADER_DRIVER_OVERRIDE": driver, "MESA_SHADER_CACHE_DISABLE": "true",
           "LD_PRELOAD": f"{libraries}/lib{driver}_noop_drm_shim.so:{BUILD}/arm64/shader_report.so",
           "__EGL_VENDOR_LIBRARY_FILENAMES": f"{root()}/usr/share/glvnd/egl_vendor.d/50_mesa.json",
           "VC4_DEBUG": debug, "V3D_DEBUG": debug}
    done = subprocess.run(["qemu-aarch64-static", "-L", root(), *(w for n, v in env.items() for w in ("-E", f"{n}={v}")),
                           BUILD / "arm64/kmslight", *map(str, arguments)], capture_output=True, text=True,
                          timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout, done.stderr


def instructions(driver, *arguments):
    """(fragment, vertex, binning) for each program that a frame draws with, in order."""
    _, log = run(driver, "bench", "--frames", 2, "--size", "256x256", *arguments, debug="shaderdb")
    counts, program = {}, None
    for line in log.splitlines():
        if line.startswith("program "):
            program = line
        elif found := re.match(r"note draw: (\w+) shader: (\d+) inst", line):
            counts.setdefault(program, {})[STAGES[found[1]]] = int(found[2])
    # A trial draw on GLES 2.0 uses programs that the frame itself does not.
    used = dict.fromkeys(re.findall(r"^program \d+", log.split("frame\n")[-2], re.M) or [program])
    return [tuple(counts[name][stage] for stage in ("fragment", "vertex", "binning")) for name in used]
