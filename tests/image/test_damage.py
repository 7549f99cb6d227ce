"""Pulled plugs, and a card that has suffered."""
import csv
import os
import random
import subprocess
import time

from card import CACHE, DATA, CardCase, Generic, run
from harness import ROOT

VISIT = "kmslight ctl press next && kmslight ctl figures"


def visits(figures):
    return sum(int(row["visits"]) for row in csv.DictReader(figures.lstrip("\ufeff").splitlines(), strict=True)
               if row["kind"] == "total")


class Damage(CardCase):
    def setUp(self):
        super().setUp()
        self.card.save("kmslight/model.obj", (ROOT / "tests/reference/blob.obj").read_bytes())
        self.card.save("kmslight/exhibit.ini", "scenes = flat, phong\nmesh = model.obj\nidle = 1\nspeed = 0\n")

    def saved_visits(self):
        """Replays the journals on copies, after which nothing may be left to repair."""
        for partition in CACHE, DATA:
            copy = self.card.copy_of(partition)
            run("/sbin/e2fsck", "-p", "-E", "journal_only", copy)
            run("/sbin/e2fsck", "-fn", copy, stderr=subprocess.STDOUT)
        return visits(run("/sbin/debugfs", "-R", "cat figures.csv", copy, stderr=subprocess.DEVNULL).decode())

    def test_power_cuts(self):
        # A quarter fall anywhere in the boot, a quarter while the cache is filled, and half while figures are saved.
        chance, cuts = random.Random(1), int(os.environ.get("CUTS", 20))
        system = self.card.extents[DATA][0]
        before = run("sh", "-c", f'head -c {system} "$0" | b2sum', self.card.path)
        boot, promised, flushes = None, 0, 0
        for cut in range(cuts):
            with Generic(self.card, screen=(320, 240)) as board:
                if cut % 4 == 3:
                    time.sleep(chance.uniform(0, boot))
                else:
                    board.booted()
                    boot = time.monotonic() - board.started
                    self.assertIsNone(board.status()["notice"])
                    saved = visits(board.sh(VISIT))
                    self.assertGreater(saved, promised)
                    promised = saved
                    work = "rm -rf /var/cache/kmslight/*; systemctl restart kmslight" if cut % 4 == 2 else "true"
                    board.sh(f"({work}; while :; do {VISIT}; done) >/dev/null 2>&1 &")
                    flushes -= board.flushes()
                    time.sleep(chance.uniform(0, boot / 2))
                    flushes += board.flushes()
            self.assertGreaterEqual(self.saved_visits(), promised, f"cut {cut + 1}")
        self.assertEqual(run("sh", "-c", f'head -c {system} "$0" | b2sum', self.card.path), before)
        with Generic(self.card, screen=(320, 240)) as board:
            status = board.booted().until(lambda status: status["frames"] and status["settled"])
            self.assertEqual((status["notice"], status["mesh"]), (None, "/boot/firmware/kmslight/model.obj"))
        self.assertGreater(flushes, cuts, "the disk was at rest")
        print(f"\n    {cuts} cuts among {flushes} flushes of the disk")

    def test_a_lost_superblock_keeps_the_figures_and_a_wiped_cache_is_made_anew(self):
        with Generic(self.card) as board:
            saved = visits(board.booted().sh(VISIT))
            board.sh("sync")
        self.card.overwrite(DATA, 0, bytes(4096))
        for mebibyte in range(0, 1024, 128):  # the superblock's copies too
            self.card.overwrite(CACHE, mebibyte << 20, random.Random(mebibyte).randbytes(1 << 20))
        with Generic(self.card) as board:
            self.assertIsNone(board.showing()["notice"])
            self.assertEqual((saved, visits(board.sh("kmslight ctl figures"))), (1, 1))
            board.sh("mountpoint /var/cache/kmslight && test $(stat -c %U /var/cache/kmslight) = kmslight")

    def test_the_picture_comes_without_the_writable_partitions(self):
        run("/sbin/sfdisk", "--quiet", "--delete", self.card.path, DATA + 1, CACHE + 1)
        with Generic(self.card) as board:
            self.assertIn("keeps no figures", board.showing()["notice"])
