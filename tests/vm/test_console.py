"""A kiosk started from a virtual console."""
import fcntl
import os
import select
import signal
import termios
from pathlib import Path

from evdev import ecodes as e

from devices import Device
from kiosk import wait_for
from machine import VmCase, screendump, settle, shows

VT_ACTIVATE = 0x5606


def in_front():
    return Path("/sys/class/tty/tty0/active").read_text().strip()


class Console(VmCase):
    def setUp(self):
        super().setUp()
        # logind starts a login on the first six only.
        self.tty = os.open("/dev/tty9", os.O_RDWR | os.O_NOCTTY)
        self.addCleanup(os.close, self.tty)
        self.addCleanup(self.switch, 1)
        self.switch(9)
        # The screen lags behind the console, and may still show what the last test left there.
        os.write(self.tty, b"\033[2J\033[H")
        wait_for(lambda: not screendump().any(), "an empty console")
        os.write(self.tty, b"#\n")
        wait_for(lambda: screendump().any(), "a sign on the console")
        self.console = screendump()
        self.keyboard = self.enterContext(Device("keyboard"))
        settle()
        termios.tcflush(self.tty, termios.TCIFLUSH)
        self.start(stdin=self.tty)
        self.expect(controls="keyboard")

    def switch(self, number):
        with open("/dev/tty0", "rb", buffering=0) as console:
            fcntl.ioctl(console, VT_ACTIVATE, number)
        wait_for(lambda: in_front() == f"tty{number}")

    def console_is_back(self, status=0):
        self.assertEqual(self.kiosk.process.wait(60), status)
        shows(self.console)
        self.assertFalse(select.select([self.tty], [], [], 0)[0], "keys reached the hidden console")
        self.keyboard.tap(e.KEY_A)
        self.keyboard.tap(e.KEY_ENTER)
        self.assertTrue(select.select([self.tty], [], [], 30)[0])
        self.assertEqual(os.read(self.tty, 99), b"a\n")

    def test_escape_quits_and_nothing_typed_gets_through(self):
        for key in (e.KEY_X, e.KEY_ENTER, e.KEY_ESC):
            self.keyboard.tap(key)
        self.console_is_back()

    def test_control_c_quits(self):
        self.keyboard.tap(e.KEY_LEFTCTRL, e.KEY_C)
        self.console_is_back()

    def test_sigint(self):
        self.kiosk.process.send_signal(signal.SIGINT)
        self.console_is_back()

    def test_sigterm(self):
        self.kiosk.process.terminate()
        self.console_is_back()

    def test_kill_9(self):
        self.kiosk.process.kill()
        self.console_is_back(-9)
        self.switch(10)

    def test_switching_away_and_back(self):
        self.keyboard.tap(e.KEY_RIGHT)
        for _ in range(2):
            self.keyboard.tap(e.KEY_LEFTCTRL, e.KEY_LEFTALT, e.KEY_F10)
            wait_for(lambda: in_front() == "tty10")
            wait_for(lambda: not screendump().any(), "an empty console")
            self.keyboard.tap(e.KEY_RIGHT)  # this one is the other console's
            for key in (e.KEY_LEFTCTRL, e.KEY_LEFTALT, e.KEY_F9):
                self.keyboard.hold(key)
            self.expect("next", controls="keyboard")
            self.keyboard.tap(e.KEY_LEFTCTRL, e.KEY_LEFTALT)
            self.keyboard.hold(e.KEY_F9, 0)
        self.kiosk.process.terminate()
        self.console_is_back()
