"""What a stick may do, with a folder standing in for it. tests/package has real ones."""
import ctypes
import os
import shutil

from harness import ROOT, Case, kmslight
from kiosk import without_display

BOARD = """[input]
gpio.17 = next
gpio.22 = none
[exhibit]
stick = yes
idle = 0
mesh = cube
[scene own]
title = The board's own
"""
RING = (ROOT / "tests/reference/ring.obj").read_text()
PICTURE = (ROOT / "tests/reference/texture.png").read_bytes()
PAINTED = "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n"


class Stick(Case):
    def setUp(self):
        super().setUp()
        self.board, self.stick = self.write("board/exhibit.ini", BOARD), self.folder / "stick"
        self.keep, self.env = self.folder / "state/kmslight", {"XDG_STATE_HOME": str(self.folder / "state")}
        self.start()

    def start(self):
        self.kiosk = self.enterContext(without_display(self.folder, "--exhibit", self.board, env=self.env))

    def restart(self):
        self.kiosk.__exit__(None)
        self.start()

    def plug(self, files=None, status=0):
        """Plugs in a new stick with those files, or the last one again. Returns the notice on the screen."""
        if files is not None:
            shutil.rmtree(self.stick, ignore_errors=True)
            self.stick.mkdir()
            for name, content in files.items():
                self.write(f"stick/{name}", content)
        kmslight("stick", "--exhibit", self.board, "--socket", self.kiosk.socket, self.stick, env=self.env, status=status)
        return self.kiosk.status()["notice"]

    def scenes(self):
        return list(self.kiosk.status()["seconds_in_scene"])

    def reports(self):
        folder, = self.stick.glob("kmslight-reports/*")
        return folder

    def test_it_takes_the_place_of_the_boards_scenes_until_they_are_asked_back(self):
        files = {"Our Show/Exhibit.INI": "\ufeff[scene a]\r\nmesh = \\Models\\RING.obj\r\n[scene b]\r\n",
                 "Our Show/models/ring.obj": RING, "Our Show/._exhibit.ini": b"\0", "System Volume Information/x": ""}
        self.assertIn("is on show", self.plug(files))
        self.assertIn("ok; scenes: a, b", (self.reports() / "report.txt").read_text())
        shutil.rmtree(self.stick)
        self.restart()
        self.assertEqual(self.scenes(), ["a", "b"])
        with open(self.kiosk.status()["mesh"]) as model:
            self.assertEqual(model.read(), RING)
        self.kiosk.ctl("press next")
        self.assertEqual(self.kiosk.status()["mesh"], "teapot")

        self.assertIn("stays as it is", self.plug({"holiday.jpg": "x"}))
        self.assertEqual(self.scenes(), ["a", "b"])
        self.board.write_text(BOARD.replace("stick = yes", "stick = no"))
        self.kiosk.until(scene="own")
        self.board.write_text(BOARD)
        self.kiosk.until(scene="a")
        self.assertIn("own exhibit is back", self.plug({"Restore.txt.txt": ""}))
        self.assertEqual((self.scenes(), os.listdir(self.keep / "stick")), (["own"], []))

    def test_it_is_off_unless_the_board_allows_it(self):
        self.board.write_text(BOARD.replace("stick = yes", ""))
        self.assertIsNone(self.plug({"exhibit.ini": "stick = yes\n[scene a]"}, status=1))
        self.assertEqual((self.scenes(), os.listdir(self.stick)), (["own"], ["exhibit.ini"]))

    def test_the_same_stick_is_not_copied_again_and_an_edit_is(self):
        self.plug({"exhibit.ini": "[scene a]"})
        copy, = self.keep.glob("stick/????????*/exhibit.ini")
        written = copy.stat().st_ctime_ns
        self.plug()
        self.assertEqual(copy.stat().st_ctime_ns, written)
        self.write("stick/exhibit.ini", "[scene b]")
        self.plug()
        self.assertEqual((self.scenes(), copy.exists()), (["b"], False))

    def test_a_faulty_or_half_copied_stick_replaces_nothing(self):
        self.plug({"exhibit.ini": "[scene good]"})
        model = {"exhibit.ini": "[scene a]\nmesh = m.obj", "m.obj": PAINTED}
        painted = {**model, "m.mtl": "newmtl m\nmap_Kd t.png\n"}
        for files, words in (({"exhibit.ini": "[scene a]\nshadng = flat"}, 'used. exhibit.ini:2: unknown setting "shadng"'),
                             ({"exhibit.ini": ""}, "exhibit.ini: is empty"), ({"exhibit.ini": bytes(4096)}, "not UTF-8"),
                             ({"exhibit.ini": "[scene a]\n\nmesh = m.obj"}, "exhibit.ini:3: m.obj: No such file"),
                             ({**model, "m.obj": ""}, "m.obj: is empty"), (model, "m.mtl: not found"),
                             ({**model, "m.mtl": ""}, "m.mtl: is empty"), (painted, "t.png: not found"),
                             ({**painted, "t.png": PICTURE[:len(PICTURE) // 2]}, "t.png"),
                             ({"kmslight/exhibit.ini.txt": "[scene a]"}, "kmslight/exhibit.ini.txt is not read"),
                             ({"a/exhibit.ini": "[scene a]", "b/exhibit.ini": "[scene b]"}, "leave only one"),
                             ({"exhibit.ini": "[scene a]", "restore.txt": ""}, "delete one"),
                             ({"exhibit.ini": "[scene a]", "a/" * 20 + "b": ""}, "folders deep")):
            with self.subTest(words):
                self.assertIn(words, self.plug(files, status=2))
                self.assertIn(words, (self.reports() / "report.txt").read_text())
                self.assertEqual((self.scenes(), len(os.listdir(self.keep / "stick"))), (["good"], 2))
        self.plug({**painted, "t.png": PICTURE})

    def test_a_mistyped_folder_is_refused_and_not_made(self):
        self.assertIsNone(self.plug(status=2))
        self.assertFalse(self.stick.exists())

    def test_a_stick_too_large_for_the_board_is_refused_unread(self):
        self.write("stick/exhibit.ini", "[scene a]")
        os.truncate(self.write("stick/film.mp4", ""), shutil.disk_usage(self.folder).total)
        self.assertIn("the board has room for", self.plug(status=2))

    def test_it_cannot_claim_pins_or_devices(self):
        lines = ["gpio.5 = next", "gpio.22 = next", "GPIO.017 = reset", "encoder.5.6 = adjust", "led.7 = scene:a",
                 "analog.0 = ambient", "gpio.17.chip = gpiochip3", "gpio.17.pull = down", "gpio.chip = gpiochip3",
                 "[display]", "card = /dev/null", "connector = DSI-1", "mode = 64x64", "[exhibit]", "stick = no"]
        self.plug({"exhibit.ini": "\n".join(["[scene a]", "[input]", *lines])}, status=2)
        report = (self.reports() / "report.txt").read_text()
        for number, line in enumerate(lines, 3):
            if "=" in line:
                self.assertIn(f"exhibit.ini:{number}: a stick cannot set {line.split()[0].lower()};", report)

    def test_nor_a_pin_that_the_board_has_let_go_however_that_was_typed(self):
        self.board.write_text(BOARD.replace("= none", "= Ｎｏｎｅ"))
        self.assertIn("cannot set gpio.22", self.plug({"exhibit.ini": "[input]\ngpio.22 = next"}, status=2))

    def test_it_can_be_a_copy_of_the_boards_file_and_give_its_buttons_other_jobs(self):
        self.plug({"exhibit.ini": BOARD.replace("17 = next", "17 = step\ngpio.17.label.zh = 按\nkey.KEY_A = reset") + "[scene b]"})
        self.assertEqual(self.scenes(), ["own", "b"])

    def test_the_boards_lines_can_change_after_a_stick_has_repeated_them(self):
        self.plug({"exhibit.ini": "[input]\ngpio.22 = none\n[scene b]"})
        self.board.write_text(BOARD.replace("gpio.22 = none\n", ""))
        self.restart()
        self.assertEqual(self.scenes(), ["b"])

    def test_while_the_boards_file_is_faulty_the_content_on_show_stays(self):
        self.plug({"exhibit.ini": "[scene a]\nmesh = m.obj", "m.obj": RING})
        self.board.write_text(BOARD + "shinyness = 3\n")
        self.write("stick/exhibit.ini", "[scene b]")
        kmslight("stick", "--exhibit", self.write("sound.ini", BOARD), "--exhibit", self.board, "--socket", self.kiosk.socket,
                 self.stick, env=self.env, status=1)
        # The stick's reader may also be right about its files, and the kiosk refuse all the same.
        done = kmslight("stick", "--exhibit", self.folder / "sound.ini", "--socket", self.kiosk.socket, self.stick,
                        env=self.env, status=2)
        self.assertIn("shinyness", done.stderr)
        self.assertEqual((self.scenes(), os.path.exists(self.kiosk.status()["mesh"])), (["a"], True))

    def test_no_path_leads_to_the_boards_files(self):
        toon = (ROOT / "board/examples/toon.frag").read_text()
        for name, content in {"m.obj": RING, "t.png": PICTURE, "s.frag": toon, "f.ttf": "", "m.mtl": "newmtl m\n"}.items():
            self.write(f"board/{name}", content)
        for board in (f"{self.folder}/board", "../../../../board", "..\\" * 30 + f"{self.folder}/board"):
            for line in ("mesh = @/m.obj", "mesh = @", "texture = @/t.png", "fragment = @/s.frag", "texture.uOther = @/t.png",
                         "[display]\nlogo = @/t.png", "[display]\nfont = @/f.ttf", "presets = p\n[preset p]\nmesh = @/m.obj",
                         "[object o]\nmesh = @/m.obj", "[input]\nkey.KEY_A = set:mesh=@/m.obj"):
                line = line.replace("@", board)
                with self.subTest(line):
                    self.assertRegex(self.plug({"exhibit.ini": f"[scene a]\n{line}"}, status=2), "board[/\\w.]*: No such file")
            model = {"exhibit.ini": "[scene a]\nmesh = m.obj", "m.obj": PAINTED}
            self.assertIn("t.png: not found", self.plug({**model, "m.mtl": f"newmtl m\nmap_Kd {board}/t.png\n"}, status=2))
            self.assertIn("m.mtl: not found", self.plug({**model, "m.obj": PAINTED.replace("m.mtl", f"{board}/m.mtl")}, status=2))
        self.write("stick/exhibit.ini", "[scene a]\nmesh = link.obj")
        (self.stick / "link.obj").symlink_to(self.folder / "board/m.obj")
        self.assertIn("link.obj: No such file", self.plug(status=2))

    def test_landlock_stands_behind_that(self):
        if ctypes.CDLL(None).syscall(444, None, 0, 1) < 1:
            self.skipTest("this kernel has no Landlock")
        self.plug({"exhibit.ini": "[scene a]"})
        link = (self.keep / "stick/current").resolve() / "link.obj"
        link.symlink_to(self.write("board/m.obj", RING))
        self.assertIn("Permission denied", kmslight("inspect", link, status=2).stderr)

    def test_the_figures_go_on_the_stick_and_overwrite_no_work(self):
        self.kiosk.ctl("press pause")
        self.plug({})
        figures = self.reports() / "figures.csv"
        self.assertRegex(figures.read_text(), r"\n[^,]+,total,,1,0\n[^,]+,scene,own,1,0\n")
        self.restart()
        self.kiosk.ctl("press pause")
        self.plug()
        self.assertEqual(figures.read_bytes(), (self.keep / "figures.csv").read_bytes())
        self.assertCountEqual(os.listdir(self.reports()), ["figures.csv", "report.txt"])

        edited = figures.read_text() + "Sum,,,=SUM(D2:D9)\n"
        figures.write_text(edited)
        self.plug()
        self.assertEqual((self.reports() / "figures-earlier-1.csv").read_text(), edited)
        whole = figures.read_bytes()
        (self.keep / "figures.csv").unlink()
        self.plug()
        self.assertEqual((self.reports() / "figures-earlier-2.csv").read_bytes(), whole)

    def test_it_works_while_the_kiosk_is_down(self):
        self.kiosk.ctl("press pause")
        self.kiosk.__exit__(None)
        self.write("stick/exhibit.ini", "[scene a]")
        kmslight("stick", "--exhibit", self.board, "--socket", self.kiosk.socket, self.stick, env=self.env)
        self.assertIn(",total,,1,0", (self.reports() / "figures.csv").read_text())
        self.start()
        self.assertEqual(self.scenes(), ["a"])

    def test_a_notice_from_the_boot_outlasts_a_reload_and_an_announcement(self):
        self.env["KMSLIGHT_NOTICE"] = "no such time zone"
        self.restart()
        self.kiosk.ctl("reload")
        self.kiosk.ctl("announce 1 Hello")
        self.kiosk.until(notice="no such time zone")
