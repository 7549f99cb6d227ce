"""The card is edited on a laptop, by following its own comments."""
import io
from datetime import datetime, timezone

from PIL import Image

from card import CardCase, Generic, run
from harness import ROOT, render

NEW_CLOCK = "2000-01-01T00:00:00"
EXHIBIT = "kmslight/exhibit.ini"


class Editing(CardCase):
    def test_every_line_of_the_exhibit_file_can_be_switched_on(self):
        card, logo = self.card, io.BytesIO()
        Image.new("RGB", (90, 30), "navy").save(logo, "PNG")
        card.save("kmslight/Logo.PNG", logo.getvalue())
        with open(run("fc-match", "--format=%{file}", "Inter"), "rb") as font:
            card.save("kmslight/house-font.ttf", font.read())
        for name in "model.glb", "bowl.glb", "vase.glb":
            card.save(f"kmslight/{name}", (ROOT / "tests/twins/gltf-quantized/twin.glb").read_bytes())
        card.switch_on(EXHIBIT, r"[\w.-]+ = |\[\w+ \w+]")
        card.save(EXHIBIT, card.read(EXHIBIT).replace(b"1280x720", b"640x480") + b"speed = 0\r\n")
        card.save(EXHIBIT, card.read(EXHIBIT).replace(b"\n[exhibit]", b"\n[exhibit]\r\nidle = 0"))
        # What Raspberry Pi Imager's own settings leave.
        card.save("cmdline.txt", " systemd.run=/boot/firstrun.sh systemd.unit=kernel-command-line.target")
        card.save("firstrun.sh", "#!/bin/bash\nsystemctl enable ssh\n")
        expected = render("--exhibit", card.fetch("kmslight") / "exhibit.ini", size="640x480")

        listings = []
        for _ in range(2):
            with Generic(card, clock=NEW_CLOCK) as board:
                board.booted().shows(expected)
                status = board.status()
                # With a clock that was never set, the hours leave it awake.
                self.assertEqual([status[name] for name in ("scene", "notice", "phase")], ["vase", None, "awake"])
                listings.append(board.sh("sync; stat -c '%n %i' /var/cache/kmslight/kmslight/*"))
        self.assertEqual(*listings, "the model was imported again")

    def test_the_clock_is_set_once_and_the_hours_follow_the_zone(self):
        card = self.card
        card.switch_on("kmslight/timezone.txt", "Asia/Tokyo", "utf-16")
        card.switch_on("kmslight/clock.txt", "2031")
        card.switch_on(EXHIBIT, "hours")
        typed = datetime(2031, 12, 24, 5, 30, tzinfo=timezone.utc).timestamp()
        with Generic(card, clock=NEW_CLOCK) as board:
            self.assertEqual(board.showing()["phase"], "awake")
            now, uptime = board.sh("cat /sys/class/rtc/rtc0/since_epoch /proc/uptime").split()[:2]
            self.assertAlmostEqual(int(now) - float(uptime), typed, delta=60)
        card.save("kmslight/timezone.txt", "shanghai")
        with Generic(card, clock="2031-12-24T10:00:00") as board:  # open in UTC, and closed in Shanghai
            board.booted().until(lambda status: status["phase"] == "asleep")
            self.assertEqual(board.sh("date -u +%H"), "10")

    def test_a_mistyped_zone_is_named_and_every_language_has_its_glyphs(self):
        self.card.save("kmslight/timezone.txt", "# ours\r\nEurope/Pariss\r\n")
        self.card.save(EXHIBIT, "languages = ja, zh, en, fr, de, es\n[scene phong]\ntitle = שלום سلام नमस्ते สวัสดี 안녕\n")
        with Generic(self.card) as board:
            self.assertRegex(board.showing()["notice"], "^timezone.txt:2: not a time zone")
            board.sh(f"XDG_CACHE_HOME=/tmp kmslight check /boot/firmware/{EXHIBIT}")

    def test_a_stick_brings_content_and_takes_the_figures(self):
        self.card.switch_on(EXHIBIT, "stick")
        stick = self.folder / "stick.img"
        run("/sbin/mkfs.fat", "-C", "-n", "KMSLIGHT", stick, 65536)
        run("mcopy", "-i", stick, "-", "::exhibit.ini", input=b"[scene ours]\ntitle = Ours\nshading = flat\nspeed = 0\n")
        with Generic(self.card, "-device", "qemu-xhci", "-drive", f"id=stick,file={stick},if=none,format=raw",
                     screen=(320, 240)) as board:
            board.booted().sh("kmslight ctl press next")
            board.qmp("device_add", driver="usb-storage", drive="stick")
            board.until(lambda status: status["scene"] == "ours")
            board.sh("while systemctl -q is-active 'kmslight-stick@*' 'kmslight-mount@*'; do sleep 0.3; done")
        self.assertIn(b",total,,1,", run("mtype", "-i", stick, "::kmslight-reports/*/figures.csv"))
