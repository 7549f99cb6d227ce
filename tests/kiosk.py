"""A running kiosk, for tests and benchmarks."""
import json
import os
import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

from harness import BUILD, KMSLIGHT, ROOT, sets


def wait_for(condition, what="", seconds=120):
    """Polls until the condition holds, and returns its value. The limit only ends a test that would hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        time.sleep(0.004)
    return value


def ask(path, line):
    with socket.socket(socket.AF_UNIX) as link:
        link.connect(str(path))
        link.settimeout(90)
        link.sendall(line.encode() + b"\n")
        status, _, answer = link.makefile("rb").read().partition(b"\n")
    return int(status), answer


class Kiosk:
    def __init__(self, folder, *arguments, env=None, prefix=(), program=None, command=(), **options):
        self.folder = Path(folder)
        self.socket, self.faults = self.folder / "control", self.folder / "faults"
        self.faults.mkdir(exist_ok=True)
        (self.folder / "events").unlink(missing_ok=True)
        spy = {"LD_PRELOAD": BUILD / "spy.so", "SPY_FAULTS": self.faults, "SPY_LOG": self.folder / "events"}
        with open(self.folder / "log", "w") as log:
            self.process = subprocess.Popen(
                [*prefix, program or KMSLIGHT, *command, "--socket", self.socket, *map(str, arguments)], stderr=log,
                env={**os.environ, **spy, **(env or {})}, **{"stdin": subprocess.DEVNULL, **options})

    def __enter__(self):
        wait_for(self.listening, self.log)
        return self

    def __exit__(self, *failure):
        if self.process.poll() is None:
            self.process.terminate()
            assert self.process.wait(60) == 0 or failure[0], self.log()

    def listening(self):
        assert self.process.poll() is None, self.log()
        with socket.socket(socket.AF_UNIX) as link:
            return link.connect_ex(str(self.socket)) == 0

    def ctl(self, line):
        status, answer = ask(self.socket, line)
        assert status == 0, answer
        return answer

    def status(self):
        return json.loads(self.ctl("status"))

    def until(self, condition=lambda status: True, **fields):
        """Waits for a status that meets the condition and has these fields."""
        def check():
            status = self.status()
            return condition(status) and all(status[name] == value for name, value in fields.items()) and status
        return wait_for(check, lambda: f"{fields}\n{self.log()}\n{self.ctl('status').decode()[:1500]}")

    def showing(self, **fields):
        return self.until(lambda status: status["display"]["on"] and status["frames"] > 0, settled=True, **fields)

    def more_frames(self, count):
        frames = self.status()["frames"]
        return self.until(lambda status: status["frames"] >= frames + count)

    def log(self):
        return (self.folder / "log").read_text()

    def says(self, words):
        wait_for(lambda: words in self.log(), lambda: f"{words!r} in\n{self.log()}")

    def events(self):
        """What tests/spy.c saw, as (microseconds, name)."""
        lines = (self.folder / "events").read_text().split("\n")[:-1]
        return [(int(when), name) for when, name in map(str.split, lines)]

    def count(self, name):
        return sum(event == name for _, event in self.events())

    def descriptors(self):
        return len(os.listdir(f"/proc/{self.process.pid}/fd"))

    def wakeups(self):
        """How often its main thread has been given the processor."""
        return int(Path(f"/proc/{self.process.pid}/status").read_text().split("\nvoluntary_ctxt_switches:")[1].split()[0])

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def resident_kib(self):
        return int(Path(f"/proc/{self.process.pid}/smaps_rollup").read_text().split("Rss:")[1].split()[0])

    def thread_heaps_kib(self):
        """What is resident of the arenas that glibc makes for threads. On 64 bits each starts on a multiple of 64 MiB."""
        areas = re.findall(r"^(\w+)-\w+ rw-p 0+ 00:00 0 *\n(?:.*\n)*?Rss: +(\d+)",
                           Path(f"/proc/{self.process.pid}/smaps").read_text(), re.M)
        return sum(int(kib) for start, kib in areas if int(start, 16) % (64 << 20) == 0)


def without_display(folder, *arguments, **options):
    """A kiosk that never touches the real screen of the machine that runs the tests."""
    return Kiosk(folder, *sets(f"card={folder}/no-card"), *arguments, **options)


def install_with_cases(prefix, *names):
    """Lays the program out under a prefix with only those of the self-test's cases, and returns its path."""
    references = shutil.copytree(ROOT / "tests/reference", prefix / "share/kmslight/reference")
    heading, *rows = (references / "cases.tsv").read_text().splitlines(keepends=True)
    (references / "cases.tsv").write_text("".join([heading, *(row for row in rows if row.split()[0] in names)]))
    (prefix / "bin").mkdir()
    shutil.copy(BUILD / "kmslight-import", prefix / "bin")
    return shutil.copy(KMSLIGHT, prefix / "bin")
