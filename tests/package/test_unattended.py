"""The installed service on its own: opening hours, the figures, and real USB sticks."""
import contextlib
import ctypes
import itertools
import os
import shutil
import struct
import subprocess
import sys
from pathlib import Path

from harness import ROOT, kmslight, render
from kiosk import wait_for
from service import ServiceCase, systemctl

sys.path.append(str(ROOT / "tests/vm"))
from machine import VIRTIO, is_lit, qmp, settle, shows  # noqa: E402

DISKS, KEEP, BOARD = Path("/opt/disks"), Path("/var/lib/kmslight"), Path("/boot/firmware/kmslight/exhibit.ini")
PLAIN = "speed = 0\nroom = no\nshadows = no\ndetail = 3\n"
_ids = itertools.count()


def run(*command):
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)


@contextlib.contextmanager
def mounted(source, folder, *options):
    run("mount", *options, source, folder)
    try:
        yield Path(folder)
    finally:
        run("umount", "--lazy", folder)


class Unattended(ServiceCase):
    def setUp(self):
        super().setUp()
        systemctl("stop", "kmslight")
        self.enterContext(mounted("boot", "/boot", "-t", "tmpfs"))
        BOARD.parent.mkdir(parents=True)

    def start(self, text):
        systemctl("stop", "kmslight")
        BOARD.write_text(f"{text}\n{PLAIN}[display]\ncard = {VIRTIO}\n[scene own]\n")
        systemctl("start", "kmslight")

    def phase_becomes(self, phase):
        return self.until(lambda status: status["phase"] == phase, settled=False)


class Hours(Unattended):
    def setUp(self):
        super().setUp()
        for name in ("upper", "work"):
            (self.folder / name).mkdir()
        self.enterContext(mounted("etc", "/etc", "-t", "overlay", "-o",
                                  f"lowerdir=/etc,upperdir={self.folder}/upper,workdir={self.folder}/work"))
        self.addCleanup(run, "date", "-s", "@" + Path("/sys/class/rtc/rtc0/since_epoch").read_text().strip())

    def test_a_late_boot_jumps_the_hour_itself_and_another_zone(self):
        hour = int(subprocess.getoutput("date +%H"))
        self.start(f"hours = {(hour + 3) % 24:02}:00-{(hour + 4) % 24:02}:00")
        self.assertEqual([self.status()[field] for field in ("phase", "frames")], ["asleep", 0])
        BOARD.write_text(BOARD.read_text().replace("hours =", "hours = 09:00-17:00 #"))
        for day in range(10, 18):
            run("date", "-s", f"2031-03-{day} 17:30")
            self.phase_becomes("asleep")
            run("date", "-s", f"2031-03-{day + 1} 09:30")
            self.phase_becomes("awake")
        wait_for(is_lit, "the screen")
        run("date", "-s", "2031-03-20 16:59:57")
        self.assertEqual(self.phase_becomes("asleep")["clock"], "2031-03-20 17:00 UTC")
        wait_for(lambda: not is_lit(), "the screen to go off")
        run("ln", "-sfn", "/usr/share/zoneinfo/America/New_York", "/etc/localtime")
        self.assertRegex(self.phase_becomes("awake")["clock"], "^2031-03-20 13:0. EDT")

        kmslight("ctl", "sleep")
        kmslight("ctl", "reload")
        self.assertEqual(self.status()["phase"], "asleep")
        run("date", "-s", "2031-03-21 10:00")
        self.phase_becomes("awake")

    def test_a_stale_clock_is_not_believed_until_something_sets_it(self):
        run("date", "-s", "2031-03-10 23:00")  # as fake-hwclock does before the service, and unlike the RTC
        self.start("hours = 09:00-17:00")
        self.assertEqual([self.status()[field] for field in ("phase", "clock")], ["awake", None])
        kmslight("ctl", "press", "pause")
        self.assertIn("undated 1,total,,1,0", kmslight("ctl", "figures").stdout)  # on a read-only disk

        self.start("hours = 09:00-17:00")
        run("date", "-s", "2031-03-11 22:00")
        self.phase_becomes("asleep")
        systemctl("restart", "kmslight")
        self.assertEqual(self.status()["phase"], "asleep")

        set_maximum_error = ctypes.create_string_buffer(struct.pack("Illl", 4, 0, 0, 1000), 256)  # as NTP does
        self.assertGreaterEqual(ctypes.CDLL(None).adjtimex(set_maximum_error), 0)
        self.start("hours = 09:00-17:00")
        self.assertEqual(self.status()["phase"], "asleep")


class Sticks(Unattended):
    def setUp(self):
        super().setUp()
        self.card = shutil.copy(DISKS / "ext4", self.folder / "card")
        self.enterContext(mounted(self.card, KEEP))
        run("systemd-tmpfiles", "--create", f"--prefix={KEEP}")
        self.addCleanup(systemctl, "stop", "kmslight")

    def opened(self, stick):
        """The stick's files, as a laptop sees them."""
        (self.folder / "laptop").mkdir(exist_ok=True)
        options = "loop,utf8" + ("" if "exfat" in stick.name else ",offset=1048576")
        return mounted(stick, self.folder / "laptop", "-o", options)

    def stick(self, kind, files):
        stick = Path(f"/srv/{kind}-{next(_ids)}")
        run("cp", "--sparse=always", DISKS / kind, stick)
        self.addCleanup(stick.unlink)
        with self.opened(stick) as top:
            for name, content in files.items():
                (top / name).parent.mkdir(exist_ok=True)
                (top / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return stick

    @contextlib.contextmanager
    def plugged(self, stick, locked=False, bytes_a_second=0):
        name = f"stick{next(_ids)}"
        qmp("blockdev-add", **{"node-name": name, "read-only": locked}, driver="file",
            filename=f"{os.environ['EXCHANGE']}/{stick.name}")
        qmp("device_add", driver="usb-storage", drive=name, id=name, removable=True)
        if bytes_a_second:
            qmp("block_set_io_throttle", id=f"/machine/peripheral/{name}/{name}.0/legacy[0]", bps=bytes_a_second,
                bps_rd=0, bps_wr=0, iops=0, iops_rd=0, iops_wr=0)
        try:
            yield
        finally:
            qmp("device_del", id=name)
            wait_for(lambda: not list(Path("/sys/block").glob("sd*")), "the stick to go")
            settle()

    def says(self, words):
        return self.until(lambda status: words in (status["notice"] or ""), settled=False)

    def is_done(self):
        wait_for(lambda: not systemctl("list-units", "--no-legend", "kmslight-*"), "the stick's units to end")
        self.assertNotIn("/run/kmslight-", Path("/proc/mounts").read_text())

    def test_content_outlasts_the_stick_a_power_cut_and_worse_sticks(self):
        self.start("stick = yes")
        kmslight("ctl", "press", "pause")
        kmslight("ctl", "sleep")
        files = {"exhibit.ini": f"{PLAIN}[scene ring]\ntitle = Ring\nmesh = modèles/青铜.obj\n",
                 "modèles/青铜.obj": (ROOT / "tests/reference/ring.obj").read_bytes()}
        good = self.stick("fat", files)
        with self.plugged(good):
            self.assertEqual(self.says("You can pull it out")["phase"], "awake")
            # What has reached the disk by now is all that a power cut would leave.
            after_cut = shutil.copy(self.card, self.folder / "after-cut")
            self.is_done()
        self.assertEqual(good.read_bytes()[(1 << 20) + 0x41] & 1, 0, "FAT's flag for a stick that was not ejected")
        with self.opened(good) as top:
            reports, = top.glob("kmslight-reports/*")
            self.assertIn("ok; scenes: ring", (reports / "report.txt").read_text())
            self.assertRegex((reports / "figures.csv").read_text(), r"\n\d{4}-\d\d-\d\d,total,,1,0\n")

        systemctl("stop", "kmslight")
        self.enterContext(mounted(after_cut, KEEP))
        systemctl("start", "kmslight")
        self.assertRegex(kmslight("ctl", "figures").stdout, ",total,,1,0\n")
        with self.plugged(self.stick("exfat", {"exhibit.ini": "[scene x]\n[input]\ngpio.5 = next"})):
            self.says("exhibit.ini:3: a stick cannot set gpio.5")
            self.is_done()
        with self.plugged(self.stick("fat", {"exhibit.ini": "[scene x]", "large": bytes(24 << 20)}), bytes_a_second=400000):
            self.says("Copying")
        self.says("pulled out")
        self.is_done()

        systemctl("restart", "kmslight")
        self.until(lambda status: status["scene"] == "ring" and status["notice"] is None)
        for name, content in files.items():
            self.write(name, content)
        self.write("display.ini", "[display]\nantialias = no\n[input]\ngpio.17 = next\n[exhibit]\nidle = 0")
        shows(render("--exhibit", self.folder / "display.ini", "--exhibit", self.folder / "exhibit.ini", size="640x480"))

        with self.plugged(self.stick("exfat", {"restore.txt": ""}), locked=True):
            self.assertEqual(self.says("could not be written to the stick")["scene"], "own")
            self.is_done()

    def test_a_stick_is_not_even_mounted_unless_that_is_allowed(self):
        self.start("")
        stick = self.stick("fat", {"exhibit.ini": "[scene x]"})
        before = stick.stat().st_mtime_ns
        with self.plugged(stick):
            wait_for(lambda: "is left alone" in subprocess.getoutput("journalctl -b -u 'kmslight-stick@*'"), "the refusal")
            self.is_done()
        self.assertEqual((self.status()["scene"], stick.stat().st_mtime_ns), ("own", before))
