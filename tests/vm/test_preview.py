"""The preview window among real input devices. The guest has no desktop, so it borrows the host's /usr."""
import os
import subprocess
import tempfile

from evdev import InputDevice, list_devices
from evdev import ecodes as e

from desktop import Xvfb
from devices import Device
from harness import BUILD, Case, sets
from kiosk import wait_for


class Preview(Case):
    def setUp(self):
        super().setUp()
        usr = tempfile.mkdtemp()
        options = "trans=virtio,version=9p2000.L,cache=loose,msize=512000,ro"
        if not (BUILD / "kmslight-preview").exists() or subprocess.call(["mount", "-t", "9p", "-o", options, "usr", usr]):
            self.skipTest("the window is not built, or the host's /usr is not shared")
        self.addCleanup(subprocess.call, ["umount", usr])
        desktop = Xvfb(320, 240)
        desktop.prefix = ["unshare", "--mount", "sh", "-c", 'mount --bind "$0" /usr && exec "$@"', usr]
        self.desktop = self.enterContext(desktop)

    def test_it_takes_gamepads_as_they_come_and_go_and_opens_nothing_else(self):
        keyboard, _, _, pad = (self.enterContext(Device(kind)) for kind in ("keyboard", "mouse", "touch", "gamepad"))
        subprocess.run(["udevadm", "settle"], check=True)
        kiosk = self.enterContext(self.desktop.preview(self.folder, "--size", "160x120", *sets(
            "scenes=flat,gouraud,phong", "speed=0", "room=no", "idle=0", "antialias=no")))
        kiosk.showing()
        links = (os.path.realpath(entry) for entry in os.scandir(f"/proc/{kiosk.process.pid}/fd"))
        opened = [InputDevice(link) for link in links if link in list_devices()]
        self.assertEqual([device.name for device in opened], ["gamepad"])
        opened[0].grab()  # which fails if the preview has grabbed it
        opened[0].close()

        keyboard.tap(e.KEY_P)
        pad.tap(e.BTN_TR)
        kiosk.until(scene="gouraud", paused=False)
        pad.move(e.ABS_HAT0X, 1, 0)
        kiosk.until(scene="phong")
        pad.move(e.ABS_X, -32768, 0)
        kiosk.until(scene="gouraud")

        with Device("arcade", kiosk) as arcade:
            arcade.tap(291)
            kiosk.until(scene="phong")
        wait_for(lambda: not arcade.known_to(kiosk), "the arcade encoder to go")
