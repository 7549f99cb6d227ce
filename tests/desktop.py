"""Desktops of their own for the preview window: Xvfb, and Weston."""
import ctypes
import os
import struct
import subprocess
import tempfile
from pathlib import Path

import numpy

from harness import pixels
from kiosk import Kiosk, wait_for

# Nothing of the user's own session, such as its theme, its scale or its bus, may reach a test.
ALONE = {"DISPLAY": "", "WAYLAND_DISPLAY": "none", "NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "memory", "GDK_SCALE": "1",
         "GTK_THEME": "Adwaita", "GTK_MODULES": "", "DBUS_SESSION_BUS_ADDRESS": "disabled:", "G_DEBUG": "fatal-criticals",
         "LD_PRELOAD": ""}


class Desktop:
    prefix = ()  # of the commands that start it and the preview

    def __init__(self, width, height):
        self.width, self.height = width, height
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        self.env = {**ALONE, "XDG_RUNTIME_DIR": str(self.folder), "XDG_CONFIG_HOME": str(self.folder)}

    def start(self, *command, **options):
        with open(self.folder / "log", "w") as log:
            self.process = subprocess.Popen([*self.prefix, *command], stderr=log, env={**os.environ, **self.env}, **options)

    def run(self, *command):
        return subprocess.check_output([*map(str, command)], env={**os.environ, **self.env}, cwd=self.folder, text=True)

    def __exit__(self, *failure):
        self.process.terminate()
        self.process.communicate()
        self.scratch.cleanup()

    def preview(self, folder, *arguments, env=None):
        return Kiosk(folder, *arguments, command=["preview"], prefix=self.prefix, env={**self.env, **(env or {})})


class Xvfb(Desktop):
    """It has no window manager, so a window lies at the top left and has no frame."""

    def __enter__(self):
        self.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir", self.folder,
                   "-screen", "0", f"{self.width}x{self.height}x24", stdout=subprocess.PIPE)
        self.env.update(DISPLAY=f":{int(self.process.stdout.readline())}", GDK_BACKEND="x11")
        return self

    def do(self, *words):
        return self.run("xdotool", *words)

    def window(self):
        return int(self.do("search", "--sync", "--onlyvisible", "--name", "kmslight"))

    def size(self):
        facts = dict(line.split("=") for line in self.do("getwindowgeometry", "--shell", self.window()).split())
        return int(facts["WIDTH"]), int(facts["HEIGHT"])

    def ask_to_close(self):
        """As a window manager would. Debian 12's xdotool can only destroy a window."""
        x = ctypes.CDLL("libX11.so.6")
        x.XOpenDisplay.restype = ctypes.c_void_p
        display, window = ctypes.c_void_p(x.XOpenDisplay(self.env["DISPLAY"].encode())), self.window()
        protocols, delete = (x.XInternAtom(display, name, False) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
        client_message = struct.pack("iLiPLLi20l", 33, 0, 0, 0, window, protocols, 32, delete, *[0] * 19)
        x.XSendEvent(display, ctypes.c_ulong(window), False, ctypes.c_long(0), client_message)
        x.XCloseDisplay(display)

    def photograph(self):
        xwd = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack(">20I", xwd[:80])
        rows = numpy.frombuffer(xwd, numpy.uint8, offset=header[0] + 12 * header[19])
        return rows.reshape(self.height, self.width, 4)[..., 2::-1].astype(int)


class Weston(Desktop):
    """A headless desktop; or else on an Xvfb, which lends it a keyboard and a mouse, and filled by its one window."""

    def __init__(self, width, height, inside=None, scale=1):
        super().__init__(width, height)
        backend, shell = ("x11", "kiosk") if inside else ("headless", "desktop")
        self.options = [f"--backend={backend}-backend.so", f"--shell={shell}-shell.so", f"--scale={scale}"]
        # GTK complains of a compositor that has no seat.
        self.env.update({"DISPLAY": inside.env["DISPLAY"]} if inside else {"G_DEBUG": ""})

    def __enter__(self):
        self.start("weston", *self.options, "--no-config", "--use-pixman", "--debug", "--idle-time=0", "--socket=desktop",
                   f"--width={self.width}", f"--height={self.height}")
        wait_for((self.folder / "desktop").exists, (self.folder / "log").read_text)
        self.env.update(WAYLAND_DISPLAY="desktop", GDK_BACKEND="wayland", DISPLAY="")
        return self

    def photograph(self):
        self.run("weston-screenshooter")
        path, = self.folder.glob("wayland-screenshot*.png")
        picture = pixels(path)
        path.unlink()
        return picture
