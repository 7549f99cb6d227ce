"""The control socket and live editing, on a kiosk that is waiting for its display."""
import json
import os
import signal
import socket

from harness import Case, kmslight
from kiosk import ask, without_display


class Control(Case):
    def start(self, text="", **options):
        self.file = self.write("exhibit/a.ini", text)
        self.kiosk = self.enterContext(without_display(self.folder, "--exhibit", self.file, **options))
        return self.kiosk

    def ctl(self, *arguments, **options):
        return kmslight("ctl", "--socket", self.kiosk.socket, *arguments, **options)

    def test_press_set_and_status(self):
        self.start()
        self.ctl("press", "scene:spotlight")
        self.ctl("set", "spot.aim = -0.5")
        self.ctl("set", "mesh=part.obj", cwd=self.folder)
        self.ctl("set", "language=zh")
        status = json.loads(self.ctl("status").stdout)
        self.assertEqual((status["shading"], status["settings"]["spot.aim"], status["mesh"], status["language"]),
                         ("spotlight", -0.5, f"{self.folder}/part.obj", "zh"))
        self.assertEqual((status["actions"], status["visits"], status["display"]["on"]), (3, 1, False))

    def test_bad_requests_change_nothing(self):
        kiosk = self.start()
        for arguments, words in ((["set", "spot.aim=2"], "from -1 to 1"), (["set", "rotate=45"], "one of"),
                                 (["press", "scene:x"], "no scene"), (["set", "colour=1,1,1"], '"color"'),
                                 (["set", "background=2,1,1"], "from 0 to 1"),
                                 (["press", "set:background=#fffff"], "#RRGGBB")):
            self.assertIn(words, self.ctl(*arguments, status=2).stderr)
        self.assertIn("no picture", self.ctl("screenshot", self.folder / "x.png", status=1).stderr)
        self.assertEqual(ask(kiosk.socket, "frobnicate")[0], 2)
        self.assertEqual((kiosk.status()["actions"], kiosk.status()["reloads"]), (0, 0))

    def test_a_uniform_is_held_to_its_range_and_its_scene(self):
        kiosk = self.start("[scene a]\n[scene b]\nuniform.uX = 2, 4, 12")
        self.assertIn("the scene on show, a, has no", self.ctl("set", "uniform.uX=5", status=2).stderr)
        kiosk.ctl("press next")
        self.assertIn("from 2 to 12", self.ctl("set", "uniform.uX=13", status=2).stderr)
        self.ctl("set", "uniform.uX=5")
        self.assertEqual(kiosk.status()["settings"]["uniform.uX"], 5)

    def test_the_socket_is_for_user_and_group_and_for_one_kiosk(self):
        kiosk = self.start(umask=0)
        self.assertEqual(kiosk.socket.stat().st_mode & 0o777, 0o660)
        self.assertIn("another kmslight", kmslight("--socket", kiosk.socket, status=1).stderr)
        kiosk.process.kill()
        kiosk.process.wait()
        self.assertEqual(self.start().status()["scene"], "flat")

    def test_stalled_and_endless_clients_hold_nothing_up(self):
        kiosk = self.start()
        for number in range(100):
            client = self.enterContext(socket.socket(socket.AF_UNIX))
            client.connect(str(kiosk.socket))
            client.send([b"", b"sta", b"status\n", b"x" * 20000][number % 4])
        self.assertEqual(kiosk.status()["scene"], "flat")
        self.assertLess(kiosk.descriptors(), 80)

    def test_a_flood_of_commands_does_not_stop_the_tour_for_good(self):
        kiosk = self.start("idle = 0.3")
        kiosk.until(lambda status: all([ask(kiosk.socket, "press next")[0] for _ in range(10)])
                    and status["phase"] == "touring")

    def test_saving_in_place_by_rename_and_sighup_all_reload(self):
        kiosk = self.start("[scene a]")
        self.file.write_text("[scene b]")
        kiosk.until(scene="b")
        os.rename(self.write("exhibit/.a.swp", "[scene c]"), self.file)
        reloads = kiosk.until(scene="c")["reloads"]
        kiosk.process.send_signal(signal.SIGHUP)
        kiosk.until(lambda status: status["reloads"] > reloads)

    def test_a_replaced_folder_is_followed(self):
        kiosk = self.start("[scene a]")
        os.rename(self.folder / "exhibit", self.folder / "old")
        kiosk.says("No such file")
        self.write("exhibit/a.ini", "[scene b]")
        kiosk.until(scene="b")

    def test_a_folder_of_models_can_be_set_and_is_watched_one_level_down(self):
        kiosk = self.start()
        model = self.write("models/b.obj", "")
        self.ctl("set", "mesh=models", cwd=self.folder)
        reloads = kiosk.until(mesh=str(model))["reloads"]
        (self.folder / "models/a").mkdir()
        kiosk.until(lambda status: status["reloads"] > reloads)
        kiosk.until(mesh=str(self.write("models/a/new.obj", "")))

    def test_a_broken_edit_leaves_the_exhibit_running(self):
        kiosk = self.start("[scene a]\n[scene b]")
        kiosk.ctl("press next")
        self.file.write_text("[scene a]\nshadin = flat")
        kiosk.says(f'{self.file}:2: unknown setting "shadin"; did you mean "shading"?')
        self.assertIn("a.ini:2:", self.ctl("reload", status=2).stderr)
        self.assertEqual(kiosk.status()["scene"], "b")

    def test_as_a_service_it_notifies_and_survives_a_broken_file(self):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.bind(str(self.folder / "notify"))
            systemd.settimeout(60)
            kiosk = self.start("nonsense", env={"NOTIFY_SOCKET": str(self.folder / "notify"), "WATCHDOG_USEC": "300000"})
            self.assertEqual([systemd.recv(99) for _ in range(3)], [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"])
        self.assertIn("a.ini:1:", kiosk.until(scene="flat")["notice"])
        self.file.write_text("[scene mended]")
        kiosk.until(scene="mended", notice=None)
