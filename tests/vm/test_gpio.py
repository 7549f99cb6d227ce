"""Buttons, encoders and LEDs on gpio-sim."""
import contextlib
import time

from harness import ROOT, SHADINGS, kmslight
from kiosk import wait_for
from machine import FEW_SCENES, Chip, VmCase


def claimed(status):
    return status["inputs"] and not any(control["trouble"] for control in status["inputs"])


class Gpio(VmCase):
    def wire(self, *settings, label="pinctrl-rp1", **options):
        self.chip = self.enterContext(Chip(label))
        self.start(*([] if "files" in options else FEW_SCENES), *settings, **options).until(claimed, prepared=True)
        return self.chip, self.kiosk

    def test_one_button_steps_through_presets_and_scenes(self):
        chip, kiosk = self.wire(files=[ROOT / "board/one-button.ini"])
        for count in range(1, 6):
            chip.press(kiosk, 17)
            self.expect(*["step"] * count)

    def test_three_buttons(self):
        chip, kiosk = self.wire(files=[ROOT / "board/three-buttons.ini"], label="pinctrl-bcm2835")
        for line in (17, 27, 22):
            chip.press(kiosk, line)
        self.expect("next", "next-preset", "next-language")

    def test_a_knob_and_two_buttons_work_all_five_shadings_and_the_spotlight(self):
        chip, kiosk = self.wire("spot.angle=8", files=[ROOT / "board/knob.ini"], label="pinctrl-bcm2711")
        presses = []
        for shading in SHADINGS[1:]:
            chip.press(kiosk, 17)
            presses.append("next")
            self.expect(*presses)
            self.assertEqual(kiosk.status()["shading"], shading)
        for turn, action in (((5, 6), "increase"), ((6, 5), "decrease"), ((5, 6), "increase")):
            chip.turn(*turn, bounce=True)
            chip.press(kiosk, 27)
            presses += [action, "next-setting"]
            self.expect(*presses)
        settings = kiosk.status()["settings"]
        self.assertEqual([settings[f"spot.{name}"] for name in ("angle", "aim", "tilt")], [9, -0.1, 0.1])

    def test_a_thousand_presses_give_a_thousand_actions(self):
        chip, kiosk = self.wire("gpio.17=next", "gpio.debounce=1")
        for _ in range(1000):
            chip.press(kiosk, 17, rest=0.03)
        self.assertEqual(kiosk.showing(scene=SHADINGS[1000 % 3])["actions"], 1000)

    def test_bouncing_contacts_give_one_action_each(self):
        chip, kiosk = self.wire("gpio.17=pause", "gpio.17.debounce=60")
        for _ in range(20):
            chip.press(kiosk, 17, bounces=4, rest=0.25)
        self.assertEqual(kiosk.status()["actions"], 20)

    def test_half_period_encoders(self):
        chip, kiosk = self.wire("encoder.5.6=scenes", "encoder.5.6.steps=2")
        chip.turn(5, 6)
        self.assertEqual(kiosk.until(scene="phong")["actions"], 2)

    def test_an_active_high_button_on_another_board(self):
        chip, kiosk = self.wire("gpio.chip=pio", "gpio.3=next", "gpio.3.pull=down", "gpio.3.active=high", label="pio")
        self.assertEqual(chip.level(3), 0)
        chip.press(kiosk, 3, active=True)
        self.assertEqual(kiosk.status()["scene"], "gouraud")

    def test_an_led_a_scene(self):
        chip, kiosk = self.wire("led.22=scene:flat", "led.23=scene:gouraud")
        self.assertEqual((chip.level(22), chip.level(23)), (1, 0))
        kiosk.ctl("press next")
        self.assertEqual((chip.level(22), chip.level(23)), (0, 1))
        kiosk.ctl("sleep")
        self.assertEqual((chip.level(22), chip.level(23)), (0, 0))

    def test_no_pin_is_claimed_unasked(self):
        self.enterContext(Chip())
        self.start().showing()
        with open("/sys/kernel/debug/gpio") as lines:
            self.assertNotIn("kmslight", lines.read())

    def test_a_busy_pin_names_its_holder(self):
        self.enterContext(Chip(hog=8))
        self.start("gpio.8=next").says('line 8 of pinctrl-rp1 is held by "spi0 CS0"')
        self.assertIn('"spi0 CS0"', kmslight("doctor", "--set", "gpio.8=next", status=1).stdout)

    def test_the_header_comes_late_with_a_two_digit_number_and_goes_and_returns(self):
        kiosk = self.start("gpio.17=next")
        kiosk.says("no Raspberry Pi GPIO header")
        with contextlib.ExitStack() as others:
            for number in range(10):
                others.enter_context(Chip(f"gpio-brcmstb@{number}"))
            for scene in ("gouraud", "phong"):
                with Chip() as chip:
                    self.assertEqual(chip.name, "gpiochip10")
                    kiosk.until(claimed)
                    chip.press(kiosk, 17)
                    kiosk.until(scene=scene)
                kiosk.until(lambda status: not claimed(status))

    def test_a_stuck_button_lets_the_tour_start(self):
        chip, kiosk = self.wire("gpio.17=increase", "idle=2")
        chip.pull(17, False)
        kiosk.until(lambda status: status["actions"] > 5)
        kiosk.until(phase="touring")

    def test_the_display_sleeps_by_itself_and_a_press_only_wakes_it(self):
        chip, kiosk = self.wire("gpio.17=next")
        kiosk.ctl("set sleep=1")
        kiosk.until(phase="asleep")
        kiosk.ctl("set sleep=0")
        time.sleep(0.1)
        chip.pull(17, False)
        wait_for(lambda: kiosk.status()["phase"] == "awake")
        self.expect()

    def test_a_presence_sensor_wakes_the_display_and_is_no_visitor(self):
        chip, kiosk = self.wire("gpio.23=presence")
        self.assertEqual(chip.level(23), 0)
        kiosk.ctl("set sleep=2")
        kiosk.until(phase="asleep")
        chip.pull(23, True)
        kiosk.until(phase="awake")
        for _ in range(10):
            time.sleep(0.5)
            self.assertEqual(kiosk.status()["phase"], "awake")
        chip.pull(23, False)
        status = kiosk.until(phase="asleep")
        self.assertEqual((status["actions"], status["visits"]), (0, 0))

    def test_an_encoder_drives_a_shaders_slider_and_can_be_reversed(self):
        file = self.write("rough.ini", "[scene a]\nuniform.uRough = 0, 0.5, 1\n"
                                       "[input]\nencoder.5.6 = uniform.uRough\nencoder.5.6.reverse = yes\n")
        chip, kiosk = self.wire(files=[file])
        chip.turn(5, 6)
        self.assertLess(kiosk.until(actions=1)["settings"]["uniform.uRough"], 0.5)
        chip.turn(6, 5)
        self.assertEqual(kiosk.until(actions=2)["settings"]["uniform.uRough"], 0.5)
