"""The card as it is written: it shows the exhibit, and does nothing else."""
import re
import time

from card import IMAGE, PATIENCE, ROOT_PARTITION, Card, CardCase, Generic, Pi3, run
from harness import differing, render


class Booting(CardCase):
    def assert_sealed(self, board):
        board.sh("systemctl is-system-running --wait")  # fails if any unit has
        running = board.sh("systemctl list-units --type=service --state=running --plain --no-legend | cut -d' ' -f1")
        self.assertEqual(set(running.split()), {"kmslight.service", "systemd-journald.service", "systemd-udevd.service",
                                                "debug-shell.service"})
        self.assertEqual(board.sh("tail -qn +2 /proc/net/tcp* /proc/net/udp /proc/net/udp6 /proc/swaps"), "")
        self.assertEqual(board.sh("cut -d: -f2 /etc/shadow | sort -u"), "!*")
        self.assertIn("masked", board.sh("systemctl start getty@tty2", check=False))
        self.assertEqual(board.sh("findmnt -nrt ext4,vfat -O rw -o TARGET | sort").split(),
                         ["/var/cache/kmslight", "/var/lib/kmslight"])
        board.sh("! mount -o remount,rw /")
        self.assertIsNone(board.status()["notice"])

    def test_a_pi_3_runs_the_service_with_its_own_pins_and_watchdog(self):
        self.card.switch_on("kmslight/exhibit.ini", "gpio.17")
        with Pi3(self.card) as board:
            self.assert_sealed(board.booted())
            board.sh("until grep -q 'GPIO17 *|kmslight' /sys/kernel/debug/gpio; do sleep 0.3; done")
            self.assertIn("BCM2835", board.sh("cat /sys/class/watchdog/watchdog0/identity"))
            self.assertEqual(board.memory("CmaTotal"), 256)

    def test_a_dark_screen_gives_way_to_the_picture(self):
        self.card.save("kmslight/exhibit.ini", "[exhibit]\nspeed = 0\nidle = 0\n")
        expected = render("--exhibit", self.card.fetch("kmslight/exhibit.ini"), size="640x480")
        with Generic(self.card) as board:
            placeholder = board.screen()  # QEMU's own words, until Linux has the display
            dark = 0
            while not (screen := board.screen()).any() or not differing(screen, placeholder):
                dark += not screen.any()
                self.assertLess(time.monotonic() - board.started, PATIENCE)
                time.sleep(0.2)
            seconds = float(board.sh("cat /proc/uptime").split()[0])
            self.assertGreater(dark, 0)
            self.assertGreater(screen.any(axis=2).mean(), 0.5, "the first thing shown is text on black")
            self.assertEqual(board.sh("tr -d ' ' </dev/vcs1"), "")
            board.shows(expected)

            self.assert_sealed(board)
            self.assertIn("/inter: skipping, existing cache is valid", board.sh("fc-cache -sv"))
            board.until(lambda status: status["prepared"])
            print(f"\n    picture after {seconds:.0f} s; {board.memory('MemAvailable')} MiB of 512 left once warmed up")

    def test_the_watchdog_ends_a_hang(self):
        with Generic(self.card) as board:
            board.booted()
            self.assertEqual(board.sh("cd /sys/class/watchdog/watchdog0; cat state timeout").split(), ["active", "15"])
            board.sh("systemctl stop kmslight; echo 1 >/sys/fs/cgroup/init.scope/cgroup.freeze")
            while '"WATCHDOG"' not in (event := board.monitor.readline()):
                self.assertTrue(event, "it went off for another reason")

    def test_another_base_loses_its_first_boot_and_its_logins(self):
        card = Card(self.folder, IMAGE.with_name("stand-in.img"))
        self.assertRegex(card.read("config.txt"), rb"(?s)otg_mode=1\s+\[all\].*\ncmdline=")
        with Generic(card) as board:
            board.showing()
            self.assert_sealed(board)
            board.sh("id pi && test -x /etc/init.d/resize2fs_once")
            self.assertEqual(board.sh("find /run -name 'stand-in-*'"), "")


class DeviceTrees(CardCase):
    """What QEMU cannot boot is at least checked for its parts."""

    def test_the_overlays_fit_every_board(self):
        overlays = [self.card.fetch(f"overlays/{name}.dtbo") for name in ("i2c-rtc", "ads1115", "mcp3008")]
        for board in ("2837-rpi-3-b", "2837-rpi-3-b-plus", "2837-rpi-3-a-plus", "2837-rpi-zero-2-w", "2711-rpi-4-b",
                      "2711-rpi-400"):
            merged, bus, spi = self.folder / "merged.dtb", "/soc/i2c@7e804000", "/soc/spi@7e204000"
            run("fdtoverlay", "-i", self.card.fetch(f"bcm{board}.dtb"), "-o", merged, *overlays)
            self.assertEqual(run("fdtget", merged, bus, "status", f"{bus}/rtc@68", "compatible", f"{bus}/adc@48", "compatible",
                                 f"{bus}/adc@48/channel@7", "ti,gain").split(), [b"okay", b"maxim,ds3231", b"ti,ads1115", b"1"])
            self.assertEqual(run("fdtget", merged, spi, "status", f"{spi}/adc@0", "compatible").split(),
                             [b"okay", b"microchip,mcp3008"])

    def test_config_txt_offers_only_what_the_overlays_have(self):
        lines = [line for line in self.card.read("config.txt").decode().splitlines() if line.startswith("#dtoverlay=")]
        self.assertEqual(len(lines), 4)
        for name, *parameters in (line.partition("=")[2].split(",") for line in lines):
            known = run("fdtget", "-p", self.card.fetch(f"overlays/{name}.dtbo"), "/__overrides__").decode().split()
            self.assertLessEqual({parameter.partition("=")[0] for parameter in parameters}, set(known))

    def test_the_initramfs_drives_a_pi_4s_card_slot(self):
        tree = self.card.fetch("bcm2711-rpi-4-b.dtb")
        initramfs = self.card.read("initrd.img")  # its modules come first, as they are
        modules = re.search(rb"usr/lib/modules/[^/\0]+", initramfs)[0].decode()
        root = f"{self.card.path}?offset={self.card.extents[ROOT_PARTITION][0]}"
        aliases = run("/sbin/debugfs", "-R", f"cat {modules}/modules.alias", root)
        for node in "/emmc2bus/mmc@7e340000", "/regulator-sd-io-1v8", "/regulator-sd-vcc":
            driver = re.search(rb"of:N\*T\*C%s (\w+)" % run("fdtget", tree, node, "compatible").strip(), aliases)[1]
            self.assertTrue(b"/%s.ko" % driver.replace(b"_", b"-") in initramfs, driver)
