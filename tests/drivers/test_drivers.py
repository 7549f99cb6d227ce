"""The arm64 build on the vc4, v3d, lima and panfrost drivers."""
import re

import shim
from harness import ROOT, SCENES, Case, kmslight, sets


class Drivers(Case):
    def test_every_scene_draws_with_no_error(self):
        plain = ["--controls", "touch"]
        busy = ["--exhibit", ROOT / "board/examples/toon.ini",
                *sets("scenes=all, toon", "wireframe=yes", "attenuation=0.01", "spot.outline=yes", "light.color=1,1,0")]
        lessons = ["--exhibit", ROOT / "board/examples/lessons.ini", *sets("code=yes")]
        kmslight("check", lessons[1])  # This leaves their pictures in the cache: under QEMU the importer cannot be started.
        for driver, name in shim.DRIVERS.items():
            for arguments in (plain, busy, lessons):
                with self.subTest(driver, arguments=arguments):
                    _, log = shim.run(driver, "render", "--every-scene", "--size", "320x240", "--output",
                                      self.folder / "x.png", *arguments)
                    self.assertRegex(log, f"renderer .*{name}")
                    self.assertNotRegex(log, re.compile(r"^error|failed to (compile|register)|compile failed", re.M | re.I))

    def test_the_drivers_find_nothing_slow_in_a_frame(self):
        for driver in ("vc4", "v3d"):
            for scene in SCENES:
                with self.subTest(driver, scene=scene):
                    _, log = shim.run(driver, "bench", "--scene", scene, "--controls", "keyboard", "--frames", 3,
                                      "--size", "640x480", debug="perf")
                    frames = log.split("frame\n")
                    self.assertEqual(len(frames), 5)
                    self.assertEqual(re.findall(r"^slow.*", "".join(frames[1:-1]), re.M), [])
