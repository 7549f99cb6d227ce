"""What the tests and benchmarks in Python share."""
import json
import os
import subprocess
import sys
import tempfile
import textwrap
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("BUILD", ROOT / "build")).resolve()
KMSLIGHT = os.environ.get("KMSLIGHT", str(BUILD / "kmslight"))
SHARED = ROOT.parent / "shared"
SHADINGS = ["flat", "gouraud", "phong", "blinn-phong", "spotlight"]
SCENES = [*SHADINGS, "shadow", "colors", "compare", "all", "arrows", "terms", "plot"]
GLES2 = {"MESA_GLES_VERSION_OVERRIDE": "2.0"}


def sets(*assignments):
    return [word for assignment in assignments for word in ("--set", assignment)]


def kmslight(*arguments, env=None, status=0, program=None, **options):
    """Runs the program, and insists on its exit status unless that is None."""
    done = subprocess.run([program or KMSLIGHT, *map(str, arguments)], env={**os.environ, **(env or {})},
                          stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", **options)
    assert status in (None, done.returncode), f"{arguments}: exit {done.returncode}, not {status}\n{done.stderr}"
    return done


def kmslight_json(*arguments, **options):
    return json.loads(kmslight(*arguments, "--json", **options).stdout)


def pixels(path):
    import numpy
    from PIL import Image
    with Image.open(path) as image:
        return numpy.asarray(image.convert("RGB")).astype(int)


def render(*arguments, size="320x240", **options):
    with tempfile.NamedTemporaryFile(suffix=".png") as file:
        kmslight("render", "--size", size, "--output", file.name, *arguments, **options)
        return pixels(file.name)


def bare(*assignments, **options):
    return render("--bare", *sets(*assignments), **options)


def differing(a, b, by=2):
    """How many pixels differ by more than that in some channel."""
    return int((abs(a - b).max(axis=2) > by).sum())


def psnr(a, b):
    import numpy
    return float(10 * numpy.log10(255 ** 2 / max(((a - b) ** 2).mean(), 1e-9)))


class Case(unittest.TestCase):
    """A test with a folder of its own."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path


class Result(unittest.TextTestResult):
    """Tells of a failure at once, and of a slow test, since a run in the virtual machine is long.

    .ci/run repeats the marked lines at its end.
    """

    def startTest(self, test):
        self.started = time.monotonic()
        super().startTest(test)

    def stopTest(self, test):
        super().stopTest(test)
        if time.monotonic() - self.started > 20:
            self.stream.writeln(f"    that took {time.monotonic() - self.started:.0f} s")
        for case, trace in self.failures + self.errors:
            if getattr(case, "test_case", case) is test:
                self.stream.writeln("\n" + textwrap.indent(f"{case}\n{trace}", "FAIL| "))

    def printErrors(self):
        self.stream.writeln()


def run_tests(folder, patterns):
    """Runs a folder's tests, or those whose names contain one of the patterns, and prints the tally."""
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{pattern}*" for pattern in patterns] or None
    runner = unittest.TextTestRunner(stream=sys.stdout, verbosity=2, resultclass=Result)
    result = runner.run(loader.discover(str(folder)))
    failed = len({getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors})
    skipped = len(result.skipped)
    print(f"{Path(folder).name}: {result.testsRun - failed - skipped} passed, {failed} failed, {skipped} skipped")
    return int(failed > 0 or result.testsRun == 0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        os.environ.setdefault("MESA_SHADER_CACHE_DIR", str(Path.home() / ".cache"))
        os.environ["XDG_CACHE_HOME"] = os.environ["XDG_STATE_HOME"] = cache
        sys.exit(run_tests(sys.argv[1], sys.argv[2:]))
