"""Finding, owning and driving the display."""
import os
import subprocess
import time
from pathlib import Path
from unittest import mock

from harness import GLES2, SCENES, kmslight, kmslight_json, pixels, psnr, render, sets
from kiosk import Kiosk, wait_for
from machine import (FEW_SCENES, FIRST, SECOND, STILL, VIRTIO, VKMS, VmCase, differing, encoder_switches, framebuffers, is_lit,
                     plug, screendump, settle, shows, unbound)


def size_of(status):
    return status["display"]["width"], status["display"]["height"]


class Choosing(VmCase):
    def test_skips_the_card_that_only_renders_and_closes_the_others(self):
        kiosk = self.enterContext(Kiosk(self.folder, *sets(*STILL)))
        card = kiosk.showing()["display"]["card"]
        self.assertIn(card, (VKMS, VIRTIO))
        held = {os.path.realpath(link) for link in Path(f"/proc/{kiosk.process.pid}/fd").iterdir()}
        self.assertEqual({path for path in held if "/card" in path}, {card})

    def test_goes_on_to_another_card_when_one_has_no_monitor(self):
        self.addCleanup(plug, first="detect")
        plug(first="off")
        display = self.enterContext(Kiosk(self.folder, *sets(*STILL))).showing()["display"]
        self.assertEqual(display["card"], VKMS)

    def test_the_size_on_the_kernels_command_line_beats_the_preferred_one(self):
        self.assertIn("video=Virtual-1:160x120", Path("/proc/cmdline").read_text())
        self.assertEqual(size_of(self.start(f"card={VKMS}", "mode=auto").showing()), (160, 120))

    def test_takes_a_connector_whose_state_is_unknown_until_a_monitor_turns_up(self):
        self.addCleanup(plug, vkms="detect")
        plug(vkms="off")
        self.write("faults/composite", "")
        kiosk = self.start("card=auto")
        self.expect()
        plug(vkms="detect")
        kiosk.until(lambda status: status["display"].get("card") == VKMS)

    def test_a_mode_that_is_not_offered_gives_way_to_the_preferred_one(self):
        kiosk = self.start("mode=123x456")
        self.assertEqual(kiosk.showing()["display"]["width"], 1280)
        self.assertIn("does not offer 123x456", kiosk.log())

    def test_passes_modifiers_and_does_without_when_they_are_refused(self):
        self.write("faults/modifiers", "")
        with Kiosk(self.folder, *sets(*STILL, f"card={VKMS}")) as kiosk:
            kiosk.showing()
            self.assertEqual((kiosk.count("framebuffer-with-modifier") > 0, kiosk.count("framebuffer")), (True, 0))
        self.write("faults/modifiers-refused", "")
        with Kiosk(self.folder, *sets(*STILL, f"card={VKMS}")) as kiosk:
            kiosk.showing()
            self.assertGreater(kiosk.count("framebuffer"), 0)

    def test_a_missing_group_is_named(self):
        done = kmslight("--no-wait", status=1, user=65534, group=65534, extra_groups=[])
        self.assertIn("join the group video", done.stderr)
        self.assertIn("join the group input", done.stderr)

    def test_doctor_reports_each_card(self):
        report = kmslight("doctor").stdout
        for words in ("card0: renders only", "card1: vkms", f"{SECOND}: disconnected", f"{FIRST}: connected", "would use",
                      "llvmpipe", "0 faults"):
            self.assertIn(words, report)


class FallingBack(VmCase):
    size = "1280x800"

    def test_a_mode_that_fails_its_test_is_never_set(self):
        self.write("faults/widest-mode", "1000")
        kiosk = self.start()
        width, height = size_of(kiosk.showing())
        self.assertIn(width, range(800, 1000))
        self.expect(size=f"{width}x{height}")
        self.assertIn("refuses 1280x800", kiosk.log())
        self.assertEqual((kiosk.count("modeset"), kiosk.count("context")), (1, 1))

    def test_a_mode_that_passes_its_test_and_then_fails_is_left(self):
        self.write("faults/widest-lit", "700")
        kiosk = self.start("mode=800x600")
        self.assertEqual(size_of(kiosk.showing()), (640, 480))
        self.assertIn("refuses 800x600", kiosk.log())
        self.assertEqual(kiosk.count("context"), 1)

    def test_with_every_mode_refused_it_keeps_its_context_and_keeps_trying(self):
        cause = self.write("faults/widest-mode", "1")
        kiosk = self.start(f"card={VKMS}")
        self.assertIn("refuses", kiosk.until(lambda status: status["display"]["trouble"])["display"]["trouble"])
        round_of_tests = kiosk.count("test")
        wait_for(lambda: kiosk.count("test") > 2 * round_of_tests)
        cause.unlink()
        kiosk.showing()
        self.assertEqual(kiosk.count("context"), 1)

    def test_short_of_memory_it_gives_up_multisampling_first(self):
        self.write("faults/largest-block", str(9 << 20))
        kiosk = self.start("antialias=yes")
        self.expect(more=sets("antialias=auto"))  # which at this size smooths edges without samples
        self.assertIn("doing without multisampling at 1280x800", kiosk.log())

    def test_shorter_of_memory_it_takes_a_smaller_mode_of_the_same_shape(self):
        self.write("faults/largest-block", str(9 << 20))
        kiosk = self.start(f"card={VKMS}", "mode=2560x1600")
        self.assertEqual(size_of(kiosk.until(lambda status: status["frames"])), (1920, 1200))
        self.assertIn("falling back to another mode: there is no memory for 2560x1600", kiosk.log())
        self.assertEqual(kiosk.count("context"), 1)

    def contexts_after_a_new_render_node(self, renderer):
        kiosk = self.start("mode=640x480", env={"force_gl_renderer": renderer})
        for node in ("card0", "renderD128"):
            kiosk.showing()
            Path(f"/sys/class/drm/{node}/uevent").write_text("add")
            settle()
        self.expect(size="640x480")
        return kiosk.count("context")

    def test_a_gpu_that_comes_late_takes_over_from_the_cpu(self):
        self.assertEqual(self.contexts_after_a_new_render_node("llvmpipe"), 2)

    def test_a_gpu_that_comes_late_leaves_another_gpu_alone(self):
        self.assertEqual(self.contexts_after_a_new_render_node("V3D 4.2"), 1)


class Pictures(VmCase):
    lesson = []

    def test_every_scene(self):
        kiosk = self.start()
        sheet = render(*self.arguments, "--every-scene", size=self.size)
        width, height = size_of(kiosk.showing())
        tiles = [sheet[y:y + height, x:x + width]
                 for y in range(0, sheet.shape[0], height) for x in range(0, sheet.shape[1], width)]
        for scene, tile in zip(SCENES, tiles):
            with self.subTest(scene):
                kiosk.ctl(f"press scene:{scene}")
                kiosk.showing(scene=scene)
                shows(tile)

    def test_rotation_follows_the_panel_unless_it_is_set(self):
        self.addCleanup(plug, second="detect")
        plug(second="on")
        kiosk = self.start(f"connector={SECOND}")
        self.expect(more=sets("rotate=90"), head=1)
        kiosk.ctl("set rotate=180")
        self.expect(more=sets("rotate=180"), head=1)

    def test_the_screen_is_what_render_draws_with_anti_aliasing_too(self):
        kiosk = self.start("antialias=yes")
        kiosk.showing()
        kmslight("ctl", "--socket", kiosk.socket, "screenshot", self.folder / "shot.png")
        shot = pixels(self.folder / "shot.png")
        shows(shot)
        # A window's samples may lie mirrored to an off-screen picture's, so edges differ a little.
        smooth, jagged = (render(*self.arguments, *sets(f"antialias={a}"), size=self.size,
                                 env=dict.fromkeys(GLES2, "3.0")) for a in ("yes", "no"))
        self.assertGreater(psnr(shot, smooth), max(psnr(shot, jagged), 35))

    def test_a_run_of_frames_shows_the_whole_object_in_each(self):
        kiosk = self.start("speed=0.000001", *FEW_SCENES)
        kiosk.until(prepared=True)
        expected = render(*self.arguments, size=self.size)
        for _ in range(10):
            kiosk.more_frames(3)
            self.assertLess(differing(screendump(), expected), 20)


class PicturesOnGles2(Pictures):
    def setUp(self):
        super().setUp()
        self.enterContext(mock.patch.dict(os.environ, GLES2))

    def test_it_is_gles_2(self):
        self.assertIn("OpenGL ES 2.0", kmslight("doctor").stdout)


class Showing(VmCase):
    lesson = []

    def test_one_modeset_a_few_framebuffers_and_one_frame_in_flight(self):
        kiosk = self.start(f"card={VKMS}", "mode=160x120", "speed=30", *FEW_SCENES)
        kiosk.until(prepared=True)
        descriptors = kiosk.descriptors()
        kiosk.more_frames(150)
        events = [name for _, name in kiosk.events()]
        self.assertEqual((events.count("modeset"), events.count("async")), (1, 0))
        self.assertLessEqual(events.count("framebuffer"), 3 + 1)  # and one to test the mode with
        flips = [name for name in events if name in ("commit", "flip")]
        self.assertEqual(flips, (["commit", "flip"] * len(flips))[:len(flips)])
        self.assertLessEqual(kiosk.descriptors(), descriptors + 1)  # the last client may not have gone yet

    def test_a_still_picture_draws_nothing_and_never_wakes(self):
        kiosk = self.start()
        frames = kiosk.showing(prepared=True)["frames"]

        def switches():
            return [line for task in sorted(Path(f"/proc/{kiosk.process.pid}/task").iterdir())
                    for line in (task / "status").read_text().splitlines() if "ctxt_switches" in line]
        time.sleep(2)
        before = switches()
        time.sleep(5)
        self.assertEqual(switches(), before)
        self.assertEqual(kiosk.status()["frames"], frames)

    def test_a_moving_picture_allocates_nothing(self):
        kiosk = self.start(f"card={VKMS}", "mode=160x120", "speed=30", "probe=yes", "meter=yes", *FEW_SCENES)
        kiosk.until(prepared=True)
        kiosk.more_frames(70)
        self.write("faults/heap", "")
        kiosk.more_frames(3)
        start = len(kiosk.events()) + 50
        wait_for(lambda: len(kiosk.events()) > start + 100)
        events = [name for _, name in kiosk.events()]
        self.assertIn("allocation", events[:start])
        self.assertEqual(set(events[start:]), {"commit", "flip"})

    def test_threads_of_low_priority_keep_out_of_the_frame_loops_heap(self):
        self.write("faults/arenas", "")
        kiosk = self.start(*FEW_SCENES)
        kiosk.until(prepared=True)
        self.assertGreater(kiosk.count("own-arena"), 0)
        self.assertEqual(kiosk.count("main-arena"), 0)

    def test_a_year_of_uptime_leaves_the_animation_smooth(self):
        kiosk = self.start(f"card={VKMS}", "speed=10", prefix=["unshare", "--time", "--monotonic", "31536000"])
        # The next frame to be counted may be in flight already, with the turn that was read last. The one after it cannot be.
        turns = [kiosk.more_frames(2)["turn"] for _ in range(30)]
        self.assertEqual(len(set(turns)), 30)
        self.assertLess(kiosk.count("modeset"), 2)

    def test_sleep_and_wake(self):
        kiosk = self.start()
        kiosk.showing()
        kiosk.ctl("sleep")
        self.assertFalse(is_lit())
        kiosk.ctl("wake")
        self.expect()
        self.assertTrue(is_lit())

    def test_slow_multisampling_is_given_up_with_no_modeset(self):
        self.write("faults/slow-samples", "")
        kiosk = self.start(f"card={VKMS}", "mode=160x120", "speed=30", "adapt=yes", "antialias=yes")
        self.assertGreater(kiosk.until(lambda status: "4x" not in status["quality"] and status["frames"])["missed_flips"], 0)
        kiosk.more_frames(5)
        self.assertEqual(kiosk.count("modeset"), 1)

    def test_bench_draws_on_the_display(self):
        result = kmslight_json("bench", "--display", "--frames", 20, *sets(f"card={VKMS}", "mode=800x600"))
        self.assertEqual((result["width"], result["frames"]), (800, 20))
        self.assertGreater(result["flips_per_second"], 0)


class Recovering(VmCase):
    lesson = [*VmCase.lesson, "scenes=flat,spotlight", "presets="]

    def visit(self, *settings):
        kiosk = self.start(*settings)
        kiosk.ctl("press scene:spotlight")
        kiosk.ctl("press increase")
        self.intact()
        return kiosk

    def intact(self, **options):
        self.expect("scene:spotlight", "increase", **options)

    def test_waits_for_a_monitor_and_says_so_once(self):
        self.addCleanup(plug, first="detect")
        plug(first="off")
        kiosk = self.start()
        time.sleep(2)
        kiosk.says("no monitor is connected")
        plug(first="detect")
        self.expect()
        self.assertEqual(kiosk.log().count("waiting"), 1)

    def test_waits_for_the_card_and_names_the_overlay(self):
        with unbound():
            self.start().says("vc4-kms-v3d")
        self.expect()

    def test_waits_for_a_boot_splash_and_names_it(self):
        splash = self.folder / "plymouthd"
        splash.symlink_to("/bin/sleep")
        with open(VIRTIO, "rb") as card:
            holder = subprocess.Popen([splash, "600"], stdin=card)
        self.start().says("held by plymouthd")
        self.assertIn("held by plymouthd", kmslight("doctor", *sets(f"card={VIRTIO}"), status=1).stdout)
        holder.kill()
        holder.wait()
        self.expect()

    def test_a_second_kiosk_is_told_of_the_first(self):
        self.start().showing()
        done = kmslight("--no-wait", *sets(f"card={VIRTIO}"), status=1, timeout=60)
        self.assertIn("held by another kmslight", done.stderr)

    def test_replugging_sets_the_mode_again(self):
        self.addCleanup(plug, first="detect")
        kiosk = self.visit()
        plug(first="off")
        kiosk.until(lambda status: not status["display"]["on"])
        self.assertEqual(framebuffers(), 0)
        plug(first="detect")
        self.intact()
        self.assertGreaterEqual(kiosk.count("modeset"), 2)

    def test_a_hotplug_and_a_lost_flip_each_cycle_the_encoder(self):
        kiosk = self.visit()
        with encoder_switches() as switches:
            plug(first="detect")
            wait_for(lambda: switches() == ["disabling", "enabling"], switches)
            kiosk.showing()
            self.write("faults/flip-event", "")
            kiosk.ctl("press next-language")
            wait_for(lambda: switches()[2:4] == ["disabling", "enabling"], switches)

    def test_a_monitor_of_another_size_on_another_connector(self):
        self.addCleanup(plug, first="detect", second="detect")
        kiosk = self.visit("rotate=0")
        kiosk.ctl("set mode=auto")
        self.intact(size="1280x800")
        plug(first="off", second="on")
        display = kiosk.until(lambda status: status["display"].get("connector") == SECOND)["display"]
        self.assertNotEqual((display["width"], display["height"]), (1280, 800))
        self.intact(size=f"{display['width']}x{display['height']}", head=1)

    def test_the_card_goes_and_returns(self):
        kiosk = self.visit()
        with unbound():
            kiosk.until(lambda status: not status["display"]["on"])
        self.intact()

    def test_each_failing_call(self):
        kiosk = self.visit()
        faults = {"flip-event": "never completed", "commit": "refused a frame", "context": "finish a frame",
                  "framebuffer": "CMA", "allocation": "the screen's buffers", "gpu-memory": "out of memory"}
        for fault, words in faults.items():
            with self.subTest(fault):
                cause = self.write(f"faults/{fault}", "")
                if fault in ("allocation", "framebuffer"):
                    plug(first="detect")
                kiosk.ctl("press pause")
                kiosk.says(words)
                time.sleep(1.5)
                cause.unlink()
                kiosk.ctl("press next-language")
                self.expect("scene:spotlight", "increase", "next-language")
                kiosk.ctl("press next-language")
                self.intact()
                self.assertEqual(kiosk.log().count(words), 1)
                self.assertLessEqual(framebuffers(), 3)
