"""A written card, as a laptop sees it and as an emulated board boots it."""
import json
import re
import socket
import subprocess
import time
from pathlib import Path

import numpy
from PIL import Image

from harness import BUILD, Case, differing, pixels
from kiosk import wait_for

IMAGE = BUILD / "kmslight.img"
BOOT, ROOT_PARTITION, DATA, CACHE = range(4)
PATIENCE = 900


def run(*command, **options):
    return subprocess.run(list(map(str, command)), **{"check": True, "stdout": subprocess.PIPE, **options}).stdout


class Card:
    def __init__(self, folder, image=IMAGE):
        self.folder, self.path = folder, folder / "card.img"
        run("cp", "--sparse=always", image, self.path)
        run("truncate", "--size=8G", self.path)  # QEMU's cards are powers of two
        table = json.loads(run("/sbin/sfdisk", "--json", self.path))["partitiontable"]["partitions"]
        self.extents = [(partition["start"] * 512, partition["size"] * 512) for partition in table]

    def mtools(self, tool, *arguments, **options):
        return run("env", "LC_ALL=C.UTF-8", tool, "-i", f"{self.path}@@{self.extents[BOOT][0]}", *arguments, **options)

    def read(self, name):
        return self.mtools("mtype", f"::{name}")

    def save(self, name, content):
        self.mtools("mcopy", "-o", "-", f"::{name}", input=content.encode() if isinstance(content, str) else content)

    def fetch(self, name):
        self.mtools("mcopy", "-sn", f"::{name}", self.folder)
        return self.folder / Path(name).name

    def switch_on(self, name, pattern, encoding="utf-8-sig"):
        """Takes the # from the lines that match, and saves the file as Notepad does."""
        text, count = re.subn(rf"(?m)^# ?(?={pattern})", "", self.read(name).decode())
        assert count, f"{name} has no {pattern}"
        self.save(name, text.replace("\n", "\r\n").encode(encoding))

    def copy_of(self, partition):
        start, size = self.extents[partition]
        copy = self.folder / "partition"
        run("dd", f"if={self.path}", f"of={copy}", "bs=1M", f"skip={start >> 20}", f"count={size >> 20}", "conv=sparse",
            "status=none")
        return copy

    def overwrite(self, partition, offset, content):
        with open(self.path, "r+b") as file:
            file.seek(self.extents[partition][0] + offset)
            file.write(content)


class Board:
    """QEMU does not run the Pi's firmware, so this loads what config.txt names. The card has no login: the tests add
    systemd's debug shell to the kernel's command line. The guest's time counts instructions, a thousand million to the
    second, so that a busy machine trips none of its watchdogs."""
    console = "ttyAMA0"

    def __init__(self, card, *options, words=""):
        self.folder = card.folder
        config = dict(re.findall(r"(?m)^(\w+)[= ](\S+)", card.read("config.txt").decode()))
        words = f"{card.read(config['cmdline']).decode().strip()} systemd.debug_shell={self.console} {words}"
        self.shell, shell = socket.socketpair()
        monitor, qmp = socket.socketpair()
        self.process = subprocess.Popen(
            ["qemu-system-aarch64", "-nodefaults", "-display", "none", "-no-reboot", "-icount", "shift=0", "-append", words,
             "-kernel", card.fetch(config["kernel"]), "-initrd", card.fetch(config["initramfs"]),
             "-chardev", f"socket,id=shell,fd={shell.fileno()}",
             "-chardev", f"socket,id=qmp,fd={qmp.fileno()}", "-mon", "qmp,mode=control", *map(str, options)],
            pass_fds=[shell.fileno(), qmp.fileno()], stdin=subprocess.DEVNULL)
        self.started = time.monotonic()
        shell.close()
        qmp.close()
        self.shell.settimeout(PATIENCE)
        self.monitor = monitor.makefile("rw")
        monitor.close()
        self.qmp("qmp_capabilities")
        self.greeted = False

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        """Pulls the plug, which is the only way that a kiosk is ever switched off."""
        self.process.kill()
        self.process.wait()
        self.shell.close()
        self.monitor.close()

    def qmp(self, command, **arguments):
        print(json.dumps({"execute": command, "arguments": arguments}), file=self.monitor, flush=True)
        while "return" not in (answer := json.loads(self.monitor.readline())):
            assert "error" not in answer, answer
        return answer["return"]

    def flushes(self):
        return self.qmp("query-blockstats")[0]["stats"]["flush_operations"]

    def hear(self, pattern):
        heard = b""
        while not (match := re.search(pattern, heard, re.S)):
            more = self.shell.recv(65536)
            assert more, f"the board went off after: {heard[-2000:].decode(errors='replace')}"
            heard += more
        return match

    def sh(self, command, check=True):
        if not self.greeted:
            self.hear(rb"# $")
            self.shell.sendall(b"stty -echo -opost; PS1= TERM=dumb SYSTEMD_PAGER= exec sh\n")
            self.greeted = True
        self.shell.sendall(f"printf '<%s>' out; {{ ({command}); printf '<%s>' $? end; }} 2>&1 | cat\n".encode())
        output, status = self.hear(rb"<out>(.*)<(\d+)><end>").groups()
        assert not check or status == b"0", f"{command}: {output.decode()}"
        return output.decode().strip()

    def booted(self):
        self.sh("until [ -S /run/kmslight/control ]; do sleep 0.3; done")
        return self

    def status(self):
        return json.loads(self.sh("kmslight ctl status"))

    def until(self, condition):
        def check():
            time.sleep(1)
            status = self.status()
            return condition(status) and status
        return wait_for(check, lambda: self.sh("journalctl -u 'kmslight*' -o cat"), PATIENCE)

    def memory(self, name):
        """In MiB."""
        return int(self.sh(f"grep ^{name}: /proc/meminfo").split()[1]) >> 10


class Pi3(Board):
    """The real processor, card slot and pins, and no display. This QEMU resets as soon as the watchdog is armed."""
    console = "ttyS1"

    def __init__(self, card):
        super().__init__(card, "-M", "raspi3b", "-dtb", card.fetch("bcm2837-rpi-3-b.dtb"), "-serial", "null",
                         "-serial", "chardev:shell", "-drive", f"file={card.path},if=sd,format=raw",
                         words="systemd.watchdog_sec=0")


class Generic(Board):
    """One of the Pi 3's cores and a Zero 2 W's memory, with a display, a clock and a watchdog."""

    def __init__(self, card, *options, clock="utc", screen=(640, 480)):
        super().__init__(card, "-M", "virt", "-cpu", "cortex-a53", "-m", "512", "-serial", "chardev:shell",
                         "-drive", f"file={card.path},if=virtio,format=raw", "-rtc", f"base={clock},clock=vm",
                         "-device", "virtio-gpu-pci,xres={},yres={}".format(*screen), "-device", "i6300esb", *options)

    def screen(self):
        self.qmp("screendump", filename=str(self.folder / "screen.ppm"))
        return pixels(self.folder / "screen.ppm")

    def shows(self, expected):
        """By the means of 8x8 blocks, since the card's fonts, Pango and Mesa are not this machine's."""
        def blocks(picture):
            return picture.reshape(len(picture) // 8, 8, -1, 8, 3).mean(axis=(1, 3))

        def matches():
            time.sleep(1)
            return differing(blocks(self.screen()), blocks(expected), 32) < 0.01 * expected[::8, ::8, 0].size

        def both():
            Image.fromarray(numpy.hstack([self.screen(), expected]).astype("uint8")).save(BUILD / "card-screen.png")
            return f"the picture on the right of {BUILD}/card-screen.png"
        self.until(lambda status: status["frames"] and status["settled"])
        wait_for(matches, both, 30)

    def showing(self):
        return self.booted().until(lambda status: status["frames"] > 0)


class CardCase(Case):
    def setUp(self):
        super().setUp()
        self.card = Card(self.folder)
