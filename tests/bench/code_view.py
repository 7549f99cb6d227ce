"""Times the code view beside the caption that it replaces, with a small shader and a large one."""
import statistics
import tempfile
import time
from pathlib import Path

from harness import kmslight, kmslight_json

ROUNDS = 5
FUNCTIONS = 3000


def large_scene(folder):
    functions = "".join(f"float f{i}(float x)\n{{\n    return x * {i}.5 + uK;\n}}\n" for i in range(FUNCTIONS))
    (folder / "a.frag").write_text(f"uniform float uK;\n{functions}void main() {{ gl_FragColor = vec4(f7(0.1) + f2999(0.0)); }}")
    (folder / "a.ini").write_text("[scene a]\ncaption = A caption.\nfragment = a.frag\nuniform.uK = 0, 0.5, 1")
    return ["--exhibit", folder / "a.ini"]


def times(folder, *options):
    """Milliseconds for a steady frame, and for the whole of `render`, which has to set all text."""
    start = time.perf_counter()
    kmslight("render", "--output", folder / "x.png", *options)
    whole = 1000 * (time.perf_counter() - start)
    return kmslight_json("bench", "--frames", 30, *options)["ms_p50"], whole


def main():
    print("\n| Shader | Size | A frame, ms: caption | code | `render`, ms: caption | code |\n" + "|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for shader, scene in (("`spotlight`", ["--scene", "spotlight"]), (f"{4 * FUNCTIONS:,} lines", large_scene(folder))):
            for size in ("800x480", "1920x1080"):
                rounds = [[times(folder, *scene, "--size", size, "--press", press) for press in ("none", "code")]
                          for _ in range(ROUNDS)]
                cells = [statistics.median(each[view][measure] for each in rounds) for measure in (0, 1) for view in (0, 1)]
                print(f"| {shader} | {size} | {cells[0]:.1f} | {cells[1]:.1f} | {cells[2]:.0f} | {cells[3]:.0f} |", flush=True)


if __name__ == "__main__":
    main()
