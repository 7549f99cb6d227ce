"""kmslight preview, on X11 and on Wayland."""
import re
import shutil
import subprocess
import time

import numpy
from PIL import Image

from desktop import ALONE, Weston, Xvfb
from harness import BUILD, KMSLIGHT, ROOT, Case, differing, kmslight, psnr, render, sets
from kiosk import wait_for

# Few scenes make for a short warm-up.
EXHIBIT = "[exhibit]\nscenes = flat, phong\nidle = 0\n[every scene]\nspeed = 0\n"
DESK = EXHIBIT + """[input]
gpio.17 = next
encoder.5.6 = light.yaw
analog.0 = ambient
analog.1 = camera.yaw
analog.1.spring = yes
gpio.4 = presence
led.22 = scene:phong
gpio.27 = increase
"""
HINTS = ["--controls", "keyboard,touch"]


class WindowCase(Case):
    def open(self, *arguments, text=EXHIBIT, size="640x360", **options):
        self.exhibit = ["--exhibit", self.write("a.ini", text)]
        self.kiosk = self.enterContext(self.desktop.preview(self.folder, *self.exhibit, *(["--size", size] if size else []),
                                                            *arguments, **options))
        self.kiosk.showing()
        return self.kiosk

    def shows(self, picture, at=(0, 0), least=None):
        """Waits until the desktop has that picture: exactly, or else to so many decibels."""
        def there():
            return self.desktop.photograph()[at[1]:at[1] + picture.shape[0], at[0]:at[0] + picture.shape[1]]
        wait_for(lambda: psnr(there(), picture) > least if least else differing(there(), picture, by=0) == 0,
                 lambda: f"the picture; it is at {psnr(there(), picture):.1f} dB", seconds=30)

    def target(self, kind, name):
        return next(target["area"] for target in self.kiosk.showing()["targets"] if target.get(kind) == name)

    def setting(self, name):
        return self.kiosk.status()["settings"][name]


def shrunk(picture, width, height):
    return numpy.asarray(Image.fromarray(picture.astype(numpy.uint8)).resize((width, height), Image.BOX)).astype(int)


class OnX11(WindowCase):
    def setUp(self):
        super().setUp()
        self.desktop = self.enterContext(Xvfb(1000, 600))
        self.do = self.desktop.do

    def open(self, *arguments, **options):
        super().open(*arguments, **options)
        self.do("windowfocus", "--sync", self.desktop.window())
        return self.kiosk


class Picture(OnX11):
    def test_it_is_renders_picture_and_follows_ctl_and_edits(self):
        kiosk = self.open()
        self.assertEqual(self.do("getwindowname", self.desktop.window()), "kmslight preview: 640x360 at 100%\n")
        self.shows(render(*self.exhibit, *HINTS, size="640x360"))
        kiosk.ctl("press next")
        self.shows(render(*self.exhibit, *HINTS, "--scene", "phong", size="640x360"))
        for color in ("0, 1, 0", "0, 0, 1"):
            self.write("a.frag", f"precision highp float; void main() {{ gl_FragColor = vec4({color}, 1); }}")
            self.write("a.ini", EXHIBIT + "[scene phong]\nfragment = a.frag\n[display]\nantialias = no\n")
            self.shows(render(*self.exhibit, *HINTS, "--scene", "phong", size="640x360"))

    def test_a_turned_panel_is_shown_upright_and_tapped_where_it_is_seen(self):
        kiosk = self.open(size=None, text=EXHIBIT + "[display]\nmode = 320x480\n")
        for turns, mode in ((1, "320x480"), (2, "320x480"), (3, "300x500")):
            for setting in (f"rotate={90 * turns}", f"mode={mode}"):
                kiosk.ctl(f"set {setting}")
            upright = numpy.rot90(render(*self.exhibit, *HINTS, *sets(f"rotate={90 * turns}"), size=mode), turns)
            self.shows(upright, least=70)
            self.assertEqual(self.desktop.size(), upright.shape[1::-1])
        x, y, width, height = self.target("tap", "next")
        self.do("mousemove", x + width // 2, y + height // 2, "click", 1)
        kiosk.until(scene="phong")

    def test_a_panel_larger_than_the_desktop_is_shrunk_smoothly(self):
        kiosk = self.open(size="2700x1500")
        self.assertEqual((self.desktop.size(), kiosk.status()["display"]["width"]), ((900, 500), 2700))
        self.assertIn("at 33%", self.do("getwindowname", self.desktop.window()))
        self.shows(shrunk(render(*self.exhibit, *HINTS, size="2700x1500"), 900, 500), least=36)

    def test_a_resized_window_keeps_the_panels_shape(self):
        kiosk = self.open()
        self.do("windowsize", "--sync", self.desktop.window(), 320, 380)
        self.shows(shrunk(render(*self.exhibit, *HINTS, size="640x360"), 320, 180), at=(0, 100), least=40)
        x, y, width, height = self.target("tap", "next")
        self.do("mousemove", 160, 370, "click", 1, "mousemove", (x + width // 2) // 2, 100 + (y + height // 2) // 2, "click", 1)
        kiosk.until(scene="phong", actions=1)

    def test_a_still_picture_never_wakes_it_and_a_moving_one_goes_on(self):
        kiosk = self.open()
        kiosk.showing(prepared=True)

        def rests():
            before = kiosk.wakeups(), kiosk.cpu_seconds()
            time.sleep(1)
            return (kiosk.wakeups(), kiosk.cpu_seconds()) == before
        wait_for(rests, "a second with no wake-up", seconds=30)
        kiosk.ctl("set speed=30")
        kiosk.more_frames(20)
        self.do("windowunmap", "--sync", self.desktop.window())
        wait_for(rests, "a hidden window to rest", seconds=30)
        self.do("windowmap", self.do("search", "--name", "kmslight preview").strip())
        kiosk.more_frames(5)

    def test_the_memory_of_meshes_that_are_dropped_goes_back_to_the_kernel(self):
        kiosk = self.open(*sets("scenes=flat", "detail=3"), size="160x120", env={"MESA_SHADER_CACHE_DISABLE": "true"})
        kiosk.showing(prepared=True)
        before = kiosk.thread_heaps_kib()
        for detail in range(4, 20):
            kiosk.ctl(f"press set:detail={detail}")
            kiosk.showing()
        self.assertGreater(kiosk.thread_heaps_kib(), before + 4096)
        kiosk.ctl("press reset")

        def returned():
            """A mesh that is still being made outlasts a reload."""
            kiosk.ctl("reload")
            kiosk.showing(prepared=True)
            return kiosk.thread_heaps_kib() < before + 1024
        wait_for(returned, lambda: f"{kiosk.thread_heaps_kib()} KiB to be {before} again", seconds=30)

    def test_a_mode_that_the_gpu_cannot_draw_is_told_and_can_be_taken_back(self):
        kiosk = self.open(size=None, text=EXHIBIT + "[display]\nmode = 640x360\n")
        kiosk.ctl("set mode=16385x100")
        kiosk.until(lambda status: "pixels a side" in (status["display"].get("trouble") or ""))
        kiosk.ctl("set mode=320x240")
        self.shows(render(*self.exhibit, *HINTS))

    def test_asleep_it_is_dark_until_a_key(self):
        kiosk = self.open()
        kiosk.ctl("sleep")
        self.shows(numpy.zeros((150, 640, 3), int))
        self.do("key", "Right")
        self.shows(render(*self.exhibit, *HINTS, size="640x360"))

    def test_the_desktops_locale_puts_no_commas_into_numbers(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de_DE.UTF-8"], check=True)
        self.open(*sets("knobs=light.distance"), env={"LOCPATH": str(self.folder), "LC_ALL": "de_DE.UTF-8"})
        self.shows(render(*self.exhibit, *HINTS, *sets("knobs=light.distance"), size="640x360"))


class Hands(OnX11):
    def test_keys_act_and_escape_ends_it(self):
        kiosk = self.open()
        self.do("key", "Right", "Tab", "p")
        status = kiosk.until(actions=3)
        self.assertEqual((status["scene"], status["paused"]), ("phong", True))
        self.do("key", "Escape")
        self.assertEqual(kiosk.process.wait(60), 0)
        self.assertFalse(kiosk.socket.exists())

    def test_closing_the_window_ends_it(self):
        kiosk = self.open(text=DESK)
        self.desktop.ask_to_close()
        self.assertEqual(kiosk.process.wait(60), 0, kiosk.log())

    def test_a_held_key_repeats_until_the_focus_goes(self):
        kiosk = self.open(*sets("knobs=light.yaw"))
        self.do("keydown", "Up")
        kiosk.until(lambda status: status["actions"] >= 3)
        self.do("mousemove", 990, 590, "windowfocus", self.do("search", "--maxdepth", 0, "--name", "").strip(), "keyup", "Up")
        # A key that is never released repeats for 8 s, which is some 90 times.
        counts = [-1]
        wait_for(lambda: time.sleep(1) or counts.append(kiosk.status()["actions"]) or counts[-1] == counts[-2])
        self.do("windowfocus", "--sync", self.desktop.window(), "key", "Up")
        kiosk.until(actions=counts[-1] + 1)

    def test_the_mouse_is_a_finger_with_a_wheel(self):
        kiosk = self.open(*sets("knobs=ambient"))
        x, y, width, height = self.target("drag", "ambient")
        self.do("mousemove", 5, 5, "mousemove", x + width // 2, y + height // 2, "mousedown", 1, "mousemove", 900, 500)
        kiosk.until(lambda status: status["settings"]["ambient"] == 1)
        self.do("mouseup", 1, "mousemove", x, y + height // 2, "click", 4)
        status = kiosk.until(lambda status: status["settings"]["camera.zoom"] > 1)
        self.assertEqual(status["settings"]["ambient"], 1)

    def test_only_the_controls_that_are_named_are_there(self):
        kiosk = self.open("--controls", "none", text=DESK)
        self.shows(render(*self.exhibit, size="640x360"))
        self.do("key", "Right", "mousemove", 100, 100, "click", 3, "mousemove", 740, 46, "click", 1)
        kiosk.until(scene="phong", actions=1)


class Desk(OnX11):
    def at(self, row, x=100):
        return "mousemove", 640 + x, 46 + 64 * row

    def open(self):
        return super().open(text=DESK, size="640x480")

    def test_a_button_its_led_and_a_sensor(self):
        kiosk = self.open()

        def green():
            return self.desktop.photograph()[46 + 64 * 5, 740, 1]
        wait_for(lambda: 0 < green() < 100, "a dark LED")
        self.do(*self.at(0), "click", 1)
        kiosk.until(scene="phong", actions=1)
        wait_for(lambda: green() == 255, "a lit LED")
        self.do(*self.at(6), "mousedown", 1)
        kiosk.until(lambda status: status["actions"] > 3)
        self.do("mouseup", 1)

        self.write("a.ini", DESK.replace("idle = 0", "idle = 0\nsleep = 1"))
        actions = kiosk.until(phase="asleep")["actions"]
        wait_for(lambda: green() < 100, "a dark LED")
        self.do(*self.at(4), "click", 1)
        kiosk.until(lambda status: status["phase"] != "asleep", actions=actions)

    def test_an_encoder_a_potentiometer_and_a_stick(self):
        kiosk = self.open()
        yaw = self.setting("light.yaw")
        self.do(*self.at(1, 150), "click", 1)
        step = kiosk.until(actions=1)["settings"]["light.yaw"] - yaw
        self.do(*self.at(1, 50), "click", 1, "click", 5, "click", 5)
        self.assertEqual((step > 0, kiosk.until(actions=4)["settings"]["light.yaw"]), (True, yaw - 2 * step))
        for x, value in ((199, 1), (0, 0)):
            self.do(*self.at(2), "mousedown", 1, *self.at(2, x), "mouseup", 1)
            kiosk.until(lambda status: status["settings"]["ambient"] == value)

        def stick():
            self.do(*self.at(5))
            return self.desktop.photograph()[46 + 64 * 3 - 3:46 + 64 * 3 + 3, 640:840]
        centred, actions = stick(), kiosk.status()["actions"]
        self.do(*self.at(3), "mousedown", 1, *self.at(3, 160))
        kiosk.until(lambda status: status["actions"] > actions + 5 and status["settings"]["camera.yaw"] != 0)
        self.do("mouseup", 1)
        wait_for(lambda: differing(stick(), centred, by=30) == 0, "the stick to spring back")

    def test_it_follows_the_exhibit_even_under_a_held_button(self):
        kiosk = self.open()
        self.assertEqual(self.desktop.size(), (840, 480))
        self.do(*self.at(0), "mousedown", 1)
        kiosk.until(scene="phong")
        self.write("a.ini", EXHIBIT)
        wait_for(lambda: self.desktop.size() == (640, 480))
        self.do("mouseup", 1)
        self.write("a.ini", EXHIBIT + "[input]\ngpio.17 = pause\n")
        wait_for(lambda: self.desktop.size() == (840, 480))
        wait_for(lambda: self.desktop.photograph()[46, 660].min() > 200, "the button")
        self.do(*self.at(0), "click", 1)
        kiosk.until(paused=True, scene="phong")


class OnWayland(WindowCase):
    def shows_somewhere(self, picture):
        """The desktop places the window as it likes. A theme may round its corners."""
        rows = [row.astype(numpy.uint8).tobytes() for row in picture[10:-10]]

        def found():
            desktop = self.desktop.photograph().astype(numpy.uint8).tobytes()
            start = desktop.find(rows[0])
            return start >= 0 and all(desktop.startswith(row, start + 3 * self.desktop.width * i) for i, row in enumerate(rows))
        wait_for(found, "the picture", seconds=30)

    def test_headless_it_shows_renders_picture_and_moves(self):
        self.desktop = self.enterContext(Weston(800, 600))
        kiosk = self.open()
        self.shows_somewhere(render(*self.exhibit, *HINTS, size="640x360"))
        kiosk.ctl("set speed=30")
        kiosk.more_frames(20)

    def test_a_dense_screen_gets_all_of_the_panels_pixels(self):
        self.desktop = self.enterContext(Weston(320, 180, inside=self.enterContext(Xvfb(640, 360)), scale=2))
        self.open()
        self.shows(render(*self.exhibit, *HINTS, size="640x360")[:150])  # above the pointer

    def test_keys_and_the_mouse(self):
        outer = self.enterContext(Xvfb(640, 360))
        self.desktop = self.enterContext(Weston(640, 360, inside=outer))
        kiosk = self.open()
        x, y, width, height = self.target("tap", "next")
        under = outer.do("mousemove", x + width // 2, y + height // 2, "getmouselocation").rpartition(":")[2].strip()
        outer.do("windowfocus", "--sync", under, "click", 1)
        kiosk.until(scene="phong")
        outer.do("key", "Left", "click", 4)
        kiosk.until(lambda status: status["settings"]["camera.zoom"] > 1, scene="flat")


class Apart(Case):
    def test_the_kiosk_links_no_window_system(self):
        def needs(program):
            dynamic = subprocess.check_output(["readelf", "-d", program], text=True)
            return re.findall(r"NEEDED.*\[lib(gtk|gdk|X11|wayland|manette)", dynamic)
        self.assertEqual(needs(KMSLIGHT), [])
        self.assertIn("gtk", needs(BUILD / "kmslight-preview"))

    def test_without_the_program_it_says_how_to_get_it(self):
        (self.folder / "bin").mkdir()
        program = shutil.copy(KMSLIGHT, self.folder / "bin")
        self.assertIn(f"make install-preview PREFIX={self.folder}`", kmslight("preview", program=program, status=1).stderr)
        self.assertIn("--size", kmslight("preview", "--help", program=program).stdout)
        subprocess.run(["make", "-s", "-C", ROOT, "install-preview", f"PREFIX={self.folder}", f"BUILD={BUILD}",
                        "-o", BUILD / "kmslight-preview"], check=True, env={"PATH": "/usr/bin:/bin"})
        self.assertIn("leads to a desktop", kmslight("preview", program=program, env=ALONE, status=1).stderr)

    def test_bad_input_is_status_2(self):
        with Xvfb(64, 64) as desktop:
            for arguments, words in ((["--size", "9000x9"], "8192"), (["--controls", "mouse"], "or none"), (["x"], '"x"'),
                                     (["--exhibit", self.write("a.ini", "speed = fast")], "a.ini:1")):
                self.assertIn(words, kmslight("preview", *arguments, env=desktop.env, status=2).stderr)

    def test_make_run_opens_it_only_on_a_desktop(self):
        for env, command in (({"DISPLAY": ":9"}, "preview"), ({"WAYLAND_DISPLAY": "w"}, "preview"), ({}, "run --no-wait")):
            plan = subprocess.check_output(["make", "-n", "-C", ROOT, "run", "parallel=:"],
                                           env={"PATH": "/usr/bin:/bin", **env}, text=True)
            self.assertIn(f"build/kmslight {command} ", plan)
