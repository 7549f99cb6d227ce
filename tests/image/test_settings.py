"""timezone.txt and clock.txt, as people type and save them. Nothing here needs the image."""
import subprocess
from datetime import datetime, timezone
from pathlib import Path

from harness import ROOT, Case

READ_TIME = ROOT / "board/image/root/usr/libexec/kmslight-card/read-time"
TEMPLATES = ROOT / "board/image/boot/kmslight"


class Settings(Case):
    def ask(self, what, content=None):
        if content is not None:
            self.write({"zone": "timezone.txt", "clock": "clock.txt"}[what], content)
        done = subprocess.run([READ_TIME, what, self.folder], capture_output=True, text=True,
                              env={"TZ": "Europe/Paris", "PATH": "/usr/bin:/bin"})
        return done.returncode, done.stdout.strip()

    def refuses(self, what, content, start):
        status, message = self.ask(what, content)
        self.assertEqual((status, message[:len(start)]), (1, start), content)

    def test_files_that_are_missing_or_as_shipped_say_nothing(self):
        self.assertEqual([self.ask("zone"), self.ask("clock")], [(0, "UTC"), (0, "")])
        self.assertEqual(self.ask("zone", (TEMPLATES / "timezone.txt").read_text()), (0, "UTC"))
        self.assertEqual(self.ask("clock", (TEMPLATES / "clock.txt").read_text()), (0, ""))

    def test_a_zone_as_typed(self):
        for typed, zone in {" europe / PARIS ": "Europe/Paris", "America\\New York": "America/New_York",
                            "new york": "America/New_York", "Zürich": "Europe/Zurich", "São Paulo": "America/Sao_Paulo",
                            "timezone = “Asia/Tokyo” # ours": "Asia/Tokyo", "\u00a0Asia／Shanghai": "Asia/Shanghai",
                            "US/Eastern": "America/New_York", "Japan": "Asia/Tokyo", "utc": "UTC",
                            "Europe/Oslo": "Europe/Oslo", "America/Port-au-Prince": "America/Port-au-Prince"}.items():
            self.assertEqual(self.ask("zone", typed), (0, zone), typed)

    def test_a_zone_as_saved(self):
        for encoding in "utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman":
            for end in "\n", "\r\n", "\r":
                for lines in ["# Musée", "", "Europe/Paris", ""], ["Europe/Paris"]:
                    self.assertEqual(self.ask("zone", end.join(lines).encode(encoding)), (0, "Europe/Paris"), (encoding, end))

    def test_every_tenth_zone_of_the_cards_list(self):
        lines = Path("/usr/share/zoneinfo/zone.tab").read_text().splitlines()
        for zone in [line.split()[2] for line in lines if line[0] != "#"][::10]:
            self.assertEqual(self.ask("zone", f" {zone}\n"), (0, zone))

    def test_what_could_mean_another_time_is_no_zone(self):
        for typed in "EST", "GMT", "GMT+1", "Etc/GMT+1", "UTC+1", "Eastern", "Victoria", "Europe", "北京", "../../etc/passwd", "*":
            self.refuses("zone", f"# first\n{typed}\n", "timezone.txt:2: not a time zone")

    def test_two_zones(self):
        self.refuses("zone", "Europe/Paris\n\nAsia/Tokyo\n", "timezone.txt:3: line 1 has a value already")

    def test_an_extension_that_the_editor_added(self):
        for name in "timezone.txt.txt", "timezone.rtf", "TimeZone.txt.RTF":
            stray = self.write(name, "Europe/Paris")
            self.refuses("zone", None, f"{name} is not read")
            stray.unlink()

    def test_a_huge_file(self):
        self.refuses("zone", b"\n" * 70000, "timezone.txt is over")

    def test_a_time_as_typed(self):
        expected = str(int(datetime(2031, 7, 4, 12, 30, tzinfo=timezone.utc).timestamp()))
        for typed in "2031-07-04 14:30", "2031/7/4  14.30", "2031-07-04T14:30:00", "2031.07.04, 2:30 PM", "2031–07–04 14h30":
            self.assertEqual(self.ask("clock", f"\ufeff{typed}\r\n"), (0, expected), typed)

    def test_times_that_are_ambiguous_or_impossible(self):
        for typed in "04/07/2031 14:30", "31-07-04 14:30", "2031-07-04", "14:30", "tomorrow":
            self.refuses("clock", typed, "clock.txt:1: write the year")
        for typed in "2031-02-30 14:30", "2031-07-04 25:00", "2031-03-30 02:30":  # the last is skipped by summer time
            self.refuses("clock", typed, "clock.txt:1: there is no such")
