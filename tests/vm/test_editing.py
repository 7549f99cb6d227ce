"""Models and shaders that change, fail or take their time under a kiosk that is showing."""
import re
import shutil
import subprocess

from harness import BUILD, KMSLIGHT, ROOT, render
from machine import VKMS, VmCase, differing, screendump, shows

TOON = (ROOT / "board/examples/toon.frag").read_text()


class Editing(VmCase):
    def test_a_saved_shader_applies_and_a_broken_one_leaves_the_last(self):
        shader = self.write("a.frag", TOON)
        kiosk = self.start(files=[self.write("a.ini", "[scene a]\nfragment = a.frag\nuniform.uBands = 2, 4, 9")])
        self.expect()
        shader.write_text(TOON.replace("uColor *", "uColor.bgr *"))
        self.expect()
        good = screendump()
        shader.write_text(TOON.replace("void main", "void mian(;"))
        kiosk.says(f"{shader}:12: error")
        self.assertIn("a.frag:12", kiosk.showing()["notice"])
        self.assertEqual(differing(screendump()[100:], good[100:]), 0)

    def test_a_shader_that_does_not_end_leaves_the_last_and_stalls_nothing(self):
        shader = self.write("a.frag", TOON)
        kiosk = self.start(files=[self.write("a.ini", "[scene a]\nfragment = a.frag\nuniform.uBands = 2, 4, 9")])
        self.expect()
        good = screendump()
        shader.write_text((ROOT / "tests/faults/endless.frag").read_text())
        self.assertIsNone(kiosk.until(settled=False)["notice"])  # it answers during the trial
        kiosk.says("it takes too long")
        self.assertIn("a.frag", kiosk.showing()["notice"])
        self.assertEqual(differing(screendump()[100:], good[100:]), 0)
        shader.write_text(TOON.replace("uColor *", "uColor.bgr *"))
        self.expect()

    def test_models_and_a_shader_appear_when_their_disk_is_mounted(self):
        self.write("late/models/ring.obj", (ROOT / "tests/reference/ring.obj").read_bytes())
        self.write("late/a.frag", TOON)
        disk = self.folder / "disk"
        disk.mkdir()
        kiosk = self.start(files=[self.write("a.ini", "[scene a]\nmesh = disk/models\nfragment = disk/a.frag\n"
                                                      "uniform.uBands = 2, 4, 9")])
        kiosk.until(lambda status: status["notice"])
        subprocess.run(["mount", "--bind", self.folder / "late", disk], check=True)
        self.addCleanup(subprocess.run, ["umount", "--lazy", disk], check=True)
        kiosk.showing(mesh=str(disk / "models/ring.obj"), notice=None)
        self.expect()

    def test_shaders_are_tried_under_the_services_sandbox_too(self):
        unit = (ROOT / "board/system/sandbox.conf").read_text()
        sandbox = re.findall(r"^\w+=.*", unit[unit.index("\nDevicePolicy="):], re.M)
        self.folder.chmod(0o755)

        def check(shader):
            path = self.write("a.ini", f"[scene a]\nfragment = {ROOT / shader}\nuniform.uBands = 2, 4, 9")
            return subprocess.run(["systemd-run", "--quiet", "--wait", "--pipe", "--uid=nobody",
                                   "--property=SupplementaryGroups=video render", *(f"--property={line}" for line in sandbox),
                                   KMSLIGHT, "check", path], stdin=subprocess.DEVNULL, capture_output=True, text=True)
        self.assertRegex(check("board/examples/toon.frag").stdout, "^ok")
        self.assertIn("it takes too long", check("tests/faults/endless.frag").stderr)

    def test_a_saved_model_applies(self):
        model = self.write("m.obj", (ROOT / "tests/reference/ring.obj").read_bytes())
        self.start(f"mesh={model}")
        self.expect()
        model.write_bytes((ROOT / "tests/reference/ball.obj").read_bytes())
        self.expect()

    def test_a_slow_import_stalls_nothing_and_a_crash_leaves_the_teapot(self):
        program = shutil.copy(BUILD / "kmslight", self.folder)
        self.write("kmslight-import", f"#!/bin/sh\nuntil [ -e {self.folder}/go ]; do sleep 1; done\nkill -SEGV $$\n").chmod(0o755)
        kiosk = self.start(f"mesh={self.write('m.obj', 'v')}", f"card={VKMS}", "speed=20", program=program)
        kiosk.more_frames(10)
        kiosk.ctl("press next")
        self.assertFalse(kiosk.more_frames(10)["settled"])
        self.write("go", "")
        status = kiosk.until(lambda status: status["triangles_drawn"] > 500 and status["notice"])
        self.assertIn("the importer crashed", status["notice"])

    def test_a_saved_caption_applies(self):
        file = self.write("a.ini", "[scene a]\ntitle = One")
        self.start(files=[file])
        self.expect()
        file.write_text("[scene a]\ntitle = Two")
        shows(render(*self.arguments, size=self.size))
