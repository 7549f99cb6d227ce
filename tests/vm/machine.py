"""The virtual machine's hardware, as the tests inside it work it."""
import contextlib
import ctypes
import fcntl
import functools
import itertools
import json
import os
import re
import struct
import subprocess
import time
from pathlib import Path

from harness import Case, differing, pixels, render, sets
from kiosk import Kiosk, wait_for

VKMS, VIRTIO = "/dev/dri/card1", "/dev/dri/card2"
FIRST, SECOND = "Virtual-2", "Virtual-3"  # virtio-gpu's connectors; the second is a panel mounted sideways
# The mesh is coarse, and tests that wait for the warm-up take few scenes, since an emulated CPU does the drawing.
STILL = ["speed=0", "idle=0", "adapt=no", "antialias=no", "detail=3"]
FEW_SCENES = ["scenes=flat,gouraud,phong", "presets="]
_ids = itertools.count()


@functools.cache
def _monitor():
    port = open("/dev/virtio-ports/qmp", "r+b", buffering=0)
    port.write(b'{"execute": "qmp_capabilities"}\n')
    return port


def qmp(command, **arguments):
    name = f"{os.getpid()}-{next(_ids)}"
    _monitor().write(json.dumps({"execute": command, "arguments": arguments, "id": name}).encode() + b"\n")
    while name.encode() not in (line := _monitor().readline()):
        pass
    assert "return" in json.loads(line), line


def screendump(head=0):
    """What QEMU's monitor shows."""
    name = f"screen-{next(_ids)}.ppm"
    qmp("screendump", filename=f"{os.environ['EXCHANGE']}/{name}", device="gpu", head=head)
    picture = pixels(f"/srv/{name}")
    os.unlink(f"/srv/{name}")
    return picture


def shows(expected, head=0):
    def matches():
        picture = screendump(head)
        return picture.shape == expected.shape and differing(picture, expected) == 0
    wait_for(matches, "the expected picture", 60)


def settle():
    subprocess.run(["udevadm", "settle"], check=True)


def plug(**states):
    """Forces connectors on or off: plug(first="off"). The write alone raises no event."""
    for name, state in states.items():
        card, connector = {"vkms": ("card1", "Virtual-1"), "first": ("card2", FIRST), "second": ("card2", SECOND)}[name]
        Path(f"/sys/class/drm/{card}-{connector}/status").write_text(state)
        Path(f"/sys/class/drm/{card}/uevent").write_text("change")


@contextlib.contextmanager
def unbound():
    address = Path("/sys/class/drm/card2/device").resolve().name
    Path("/sys/bus/pci/drivers/virtio-pci/unbind").write_text(address)
    try:
        yield
    finally:
        Path("/sys/bus/pci/drivers/virtio-pci/bind").write_text(address)
        settle()


def framebuffers(card=2):
    return Path(f"/sys/kernel/debug/dri/{card}/framebuffer").read_text().count("allocated by = kmslight")


def is_lit():
    return "active=1" in Path("/sys/kernel/debug/dri/2/state").read_text()


def connector_id(name):
    return int(Path(f"/sys/class/drm/card2-{name}/connector_id").read_text())


@contextlib.contextmanager
def encoder_switches():
    """Yields a function that lists each "enabling" and "disabling" of an encoder since, from the kernel's log."""
    debug, log, switches = Path("/sys/module/drm/parameters/debug"), os.open("/dev/kmsg", os.O_NONBLOCK), []
    os.lseek(log, 0, os.SEEK_END)

    def read():
        with contextlib.suppress(BlockingIOError):
            while True:
                switches.extend(re.findall(r"(\w+abling) \[ENCODER", os.read(log, 8192).decode()))
        return switches
    debug.write_text("0x10")  # DRM_UT_ATOMIC
    try:
        yield read
    finally:
        debug.write_text("0")
        os.close(log)


class Chip:
    """A GPIO chip of gpio-sim's."""

    def __init__(self, label="pinctrl-rp1", hog=None):
        self.path = Path(f"/sys/kernel/config/gpio-sim/chip{next(_ids)}")
        self.label, self.hog = label, hog

    def __enter__(self):
        bank = self.path / "bank"
        bank.mkdir(parents=True)
        (bank / "label").write_text(self.label)
        (bank / "num_lines").write_text("54")
        if self.hog is not None:
            (bank / f"line{self.hog}/hog").mkdir(parents=True)
            (bank / f"line{self.hog}/hog/name").write_text("spi0 CS0")
            (bank / f"line{self.hog}/hog/direction").write_text("input")
        (self.path / "live").write_text("1")
        self.name = (bank / "chip_name").read_text().strip()
        self.lines = Path("/sys/devices/platform", (self.path / "dev_name").read_text().strip(), self.name)
        return self

    def __exit__(self, *failure):
        (self.path / "live").write_text("0")
        for folder, _, _ in os.walk(self.path, topdown=False):
            os.rmdir(folder)

    def pull(self, line, high):
        (self.lines / f"sim_gpio{line}/pull").write_text("pull-up" if high else "pull-down")

    def level(self, line):
        return int((self.lines / f"sim_gpio{line}/value").read_text())

    def press(self, kiosk, line, bounces=0, rest=0.05, active=False):
        """Holds a button until it has acted, with its contacts bouncing at both ends."""
        before = kiosk.status()["actions"]
        for level in [active, not active] * bounces + [active]:
            self.pull(line, level)
        kiosk.until(lambda status: status["actions"] > before)
        for level in [not active, active] * bounces + [not active]:
            self.pull(line, level)
        time.sleep(rest)

    def turn(self, leading, trailing, bounce=False):
        for line, level in ((leading, False), (trailing, False), (leading, True), (trailing, True)):
            for now in [level, not level] * bounce + [level]:
                self.pull(line, now)
                time.sleep(0.02)


class Adc:
    """The kernel's driver for an ADS1115, on i2c-stub. That has one result register, so all four inputs read alike."""

    def __init__(self, address=0x48, enabled=True):
        """`enabled` sets the range and the rate that Raspberry Pi's overlay gives to an enabled channel."""
        self.bus = next(name.parent for name in Path("/sys/bus/i2c/devices").glob("i2c-*/name")
                        if "stub" in name.read_text())
        self.address, self.enabled = address, enabled
        self.name = f"{self.bus.name[4:]}-{address:04x}"

    def __enter__(self):
        self.fd = os.open(f"/dev/{self.bus.name}", os.O_RDWR)
        fcntl.ioctl(self.fd, 0x0706, self.address)  # I2C_SLAVE_FORCE
        self.turn(0.5)
        (self.bus / "new_device").write_text(f"ads1115 {self.address:#x}")
        self.folder = next((self.bus / self.name).glob("iio:device*"))
        if self.enabled:
            self.configure(scale=0.125, sampling_frequency=860)
        return self

    def __exit__(self, *failure):
        (self.bus / "delete_device").write_text(f"{self.address:#x}")
        os.close(self.fd)

    def configure(self, **attributes):
        for channel in range(4):
            for name, value in attributes.items():
                (self.folder / f"in_voltage{channel}_{name}").write_text(str(value))

    def _transfer(self, read, register, word=0):
        data = ctypes.create_string_buffer(struct.pack(">h", word), 34)
        fcntl.ioctl(self.fd, 0x0720, struct.pack("BBIP", read, register, 3, ctypes.addressof(data)))  # I2C_SMBUS
        return struct.unpack_from(">H", data)[0]

    def set(self, reading):
        self._transfer(False, 0, reading)

    def turn(self, position):
        """Puts a potentiometer across 3.3 V there."""
        self.set(round(position * 3300 / 0.125))

    def selected(self):
        """The input that the driver last connected."""
        return (self._transfer(True, 1) >> 12 & 7) - 4


class VmCase(Case):
    size = "640x480"
    lesson = ["room=no", "shadows=no"]  # most tests are not about the stage, which is the larger part of the drawing

    def start(self, *settings, files=(), **options):
        """A kiosk with a still picture on the card that can be photographed."""
        self.arguments = [*sets(*STILL, *self.lesson, f"card={VIRTIO}", f"mode={self.size}", *settings),
                          *(word for file in files for word in ("--exhibit", file))]
        self.kiosk = self.enterContext(Kiosk(self.folder, *self.arguments, **options))
        return self.kiosk

    def expect(self, *presses, controls="", size=None, more=(), head=0):
        """The screen must come to show exactly what `kmslight render` draws after those actions."""
        self.kiosk.showing()
        shows(render(*self.arguments, *more, "--controls", controls, *(w for p in presses for w in ("--press", p)),
                     size=size or self.size), head)
