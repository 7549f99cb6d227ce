"""The installed service, after a reboot, on a read-only root that has only the package's dependencies."""
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

from harness import ROOT, kmslight, render
from kiosk import wait_for
from service import ServiceCase, systemctl

sys.path.append(str(ROOT / "tests/vm"))
from machine import Chip, shows  # noqa: E402
from television import ACTIVE_SOURCE, FIRST_INPUT, RIGHT, Television  # noqa: E402

EXHIBIT, BOOT = "/etc/kmslight/exhibit.ini", Path("/boot/firmware/kmslight")


def unit(name):
    return systemctl("show", "--value", "-p", name, "kmslight")


class Service(ServiceCase):
    def test_1_it_came_up_by_itself_and_a_button_works(self):
        self.assertFalse(os.access("/var/cache/kmslight", os.W_OK))
        with Chip() as chip:
            self.until(lambda status: not any(control["trouble"] for control in status["inputs"]))
            shows(render("--exhibit", EXHIBIT, size="640x480"))
            chip.pull(17, False)
            self.until(lambda status: status["scene"] == "gouraud")
            shows(render("--exhibit", EXHIBIT, "--press", "next", size="640x480"))
        systemctl("reload", "kmslight")
        self.assertEqual((unit("NRestarts"), self.status()["reloads"]), ("0", 1))

    def test_2_it_is_confined_and_has_the_console_to_itself(self):
        self.assertNotEqual(os.stat(f"/proc/{unit('MainPID')}").st_uid, 0)
        report = subprocess.check_output(["systemd-analyze", "security", "kmslight"], text=True)
        exposure = float(re.search(r"exposure level for kmslight.service: ([\d.]+)", report)[1])
        print(f"exposure {exposure}")
        self.assertLessEqual(exposure, 2.5)
        self.assertEqual(systemctl("is-active", "getty@tty1"), "inactive")
        self.assertIn("permission denied", kmslight("ctl", "status", status=1, user=65534, group=65534).stderr)

    def test_2_it_outlasts_a_login_being_started_and_gives_the_console_back(self):
        pid = unit("MainPID")
        systemctl("start", "getty@tty1")
        self.assertEqual((unit("MainPID"), systemctl("is-active", "getty@tty1")), (pid, "inactive"))
        systemctl("stop", "kmslight")
        systemctl("start", "getty@tty1")
        self.assertEqual(systemctl("is-active", "getty@tty1"), "active")
        systemctl("start", "kmslight")
        wait_for(lambda: systemctl("is-active", "getty@tty1") == "inactive", "the login to end")

    def test_2_the_sandbox_lets_a_television_through(self):
        with Television() as television:
            systemctl("restart", "kmslight")
            television.hears(ACTIVE_SOURCE, *FIRST_INPUT)
            self.until(lambda status: status["scene"] == "flat")
            television.press(RIGHT)
            self.until(lambda status: status["scene"] == "gouraud")

    def test_3_the_watchdog_brings_it_back(self):
        pid = unit("MainPID")
        os.kill(int(pid), signal.SIGSTOP)
        wait_for(lambda: unit("MainPID") not in (pid, "0"), "a restart", 120)
        self.until(lambda status: status["display"]["on"])
        self.assertIn("Watchdog timeout", subprocess.getoutput("journalctl -b -u kmslight"))

    def test_4_the_boot_partition_broken_and_mended(self):
        subprocess.run(["mount", "-t", "tmpfs", "boot", "/boot"], check=True)
        BOOT.mkdir(parents=True)
        (BOOT / "exhibit.ini").write_text("[scene mine]\nshadng = phong\n")
        systemctl("restart", "kmslight")
        status = self.until(lambda status: status["display"]["on"])
        self.assertEqual((status["scene"], status["display"]["width"]), ("flat", 640))
        self.assertIn('exhibit.ini:2: unknown setting "shadng"', status["notice"])

        (BOOT / "exhibit.ini").write_text("[scene mine]\nmesh = part.obj\n")
        self.until(lambda status: "part.obj: No such file" in (status["notice"] or ""))
        (BOOT / "part.obj").write_bytes((ROOT / "tests/reference/ring.obj").read_bytes())
        self.until(lambda status: status["notice"] is None and status["scene"] == "mine")

    def test_5_the_self_test_has_its_references(self):
        self.assertCountEqual(os.listdir("/usr/share/kmslight/reference"), os.listdir(ROOT / "tests/reference"))
