"""Potentiometers and sticks: on the kernel's driver for an ADS1115, and as absolute axes."""
import itertools
import os
import random
import subprocess
import time
from pathlib import Path

from evdev import ecodes as e

from devices import Device
from harness import KMSLIGHT, ROOT, kmslight, sets
from kiosk import wait_for
from machine import VKMS, Adc, Chip, VmCase

SETTLING = 0.6  # seconds for which a control's first readings only say where it rests
TURNING_BACK = 0.5  # seconds between a hand's changes of direction; quick small ones are taken for noise


def troubles(status):
    return [control["trouble"] for control in status["inputs"] if control["trouble"]]


class Pots(VmCase):
    def start(self, *settings, **options):
        """Small and warmed up: a lean counts for 8 s, and gets no further than a quarter second's worth a frame."""
        super().start("scenes=spotlight", "presets=", f"card={VKMS}", "mode=160x120", *settings, **options).until(prepared=True)
        return self.kiosk

    def rewire(self, lines):
        """Puts them in the exhibit file, which the kiosk must have been started with."""
        reloads = self.kiosk.status()["reloads"]
        self.write("wires.ini", f"[input]\n{lines}\n")
        self.kiosk.until(lambda status: status["reloads"] > reloads, prepared=True)
        time.sleep(SETTLING)

    def reaches(self, name, value, within):
        return self.kiosk.until(lambda status: abs(status["settings"][name] - value) <= within)

    def take_hold(self, turn):
        """Works a knob until it acts, which it does not before it has been read for a while."""
        before, places = self.kiosk.status()["actions"], itertools.cycle((0.3, 0.7))

        def acted():
            turn(next(places))
            time.sleep(0.2)
            return self.kiosk.status()["actions"] > before
        wait_for(acted, self.kiosk.log)


class OnAnAdc(Pots):
    def test_position_is_value_from_the_first_move(self):
        adc = self.enterContext(Adc())
        kiosk = self.start("spot.angle=8", "analog.2=spot.angle")
        wait_for(lambda: adc.selected() == 2)
        time.sleep(SETTLING)
        status = kiosk.showing()
        self.assertEqual((status["settings"]["spot.angle"], status["visits"], troubles(status)), (8, 0, []))
        self.take_hold(adc.turn)
        for position in (0.25, 0.28, 0.75):
            time.sleep(TURNING_BACK)
            adc.turn(position)
            self.reaches("spot.angle", 40 * position, 0.7)
        for reading, angle in ((-3, 0), (26000, 40)):
            adc.set(reading)
            self.reaches("spot.angle", angle, 0)

    def test_calibration_and_reversal(self):
        adc = self.enterContext(Adc())
        self.start("analog.0=spot.angle", "analog.0.range=4000,20000", "analog.0.reverse=yes")
        self.take_hold(adc.turn)
        for reading, angle in ((4000, 40), (12000, 20), (20000, 0)):
            adc.set(reading)
            self.reaches("spot.angle", angle, 0.01)

    def test_noise_draws_no_frame_and_is_no_visitor(self):
        adc, noise = self.enterContext(Adc()), random.Random(1)
        kiosk = self.start("analog.0=spot.angle")
        wait_for(lambda: adc.selected() == 0)
        frames = kiosk.showing()["frames"]
        for _ in range(300):
            adc.turn(0.5 + noise.uniform(-0.008, 0.008))
            time.sleep(0.01)
        status = kiosk.status()
        self.assertEqual((status["frames"], status["actions"], status["visits"]), (frames, 0, 0))
        self.take_hold(adc.turn)

    def test_a_loose_wiper_lets_the_tour_start(self):
        adc, noise = self.enterContext(Adc()), random.Random(2)
        kiosk = self.start("analog.0=spot.angle", "idle=1")

        def toured():
            for _ in range(30):
                adc.turn(0.5 + noise.uniform(-0.3, 0.3))
                time.sleep(0.005)
            status = kiosk.status()
            return status["phase"] == "touring" and "never falls silent" in "".join(troubles(status))
        wait_for(toured, kiosk.log)

    def test_the_desk(self):
        first, second = self.enterContext(Adc()), self.enterContext(Adc(0x49))
        chip = self.enterContext(Chip())
        kiosk = self.start("scenes=colors,spotlight", "analog.3=none", files=[ROOT / "board/desk.ini"])
        self.take_hold(first.turn)  # its inputs move as one, which is why the stick's first axis is left out
        first.turn(0.25)
        for lamp in ("light", "light2", "light3"):
            self.reaches(f"{lamp}.power", 0.25, 0.01)
        second.turn(1)
        self.reaches("light.pitch", 80, 0)
        second.turn(0.52)
        self.assertEqual(kiosk.showing()["settings"]["light.pitch"], 80)
        chip.press(kiosk, 17)
        kiosk.until(scene="spotlight")
        second.turn(0)
        self.assertEqual(troubles(self.reaches("spot.tilt", -1, 0)), [])

    def test_a_stick_whose_wire_has_come_off_is_no_visitor(self):
        adc = self.enterContext(Adc())
        adc.set(0)
        kiosk = self.start("analog.1=light-x", "analog.1.spring=yes")
        wait_for(lambda: adc.selected() == 1)
        for reading in [3, 0, 7, -2] * 5:
            adc.set(reading)
            time.sleep(0.05)
        self.assertEqual(kiosk.showing()["visits"], 0)
        adc.turn(1)
        self.reaches("spot.aim", 1, 0)

    def test_it_comes_late_and_goes_and_returns_elsewhere(self):
        kiosk = self.start("analog.0=spot.angle")
        kiosk.says("there is no ADC")
        descriptors = kiosk.descriptors()
        for address, position in ((0x48, 0), (0x49, 1)):
            with Adc(address) as adc:
                self.take_hold(adc.turn)
                adc.turn(position)
                self.reaches("spot.angle", 40 * position, 0)
            kiosk.until(lambda status: "there is no ADC" in "".join(troubles(status)))
        wait_for(lambda: kiosk.descriptors() <= descriptors)

    def test_a_missing_adc_does_not_hand_its_numbers_to_the_next(self):
        second = self.enterContext(Adc(0x49))
        first = Adc()
        kiosk = self.start(f"analog.chip={first.name},{second.name}", "analog.0=ambient", "analog.4=spot.angle")
        self.assertEqual([f'no ADC "{first.name}"' in trouble for trouble in troubles(kiosk.status())], [True, True])
        self.enterContext(first)
        self.take_hold(second.turn)
        second.turn(1)
        self.assertLess(self.reaches("spot.angle", 40, 0)["settings"]["ambient"], 0.45)

    def test_failing_readings_are_named_and_outlasted(self):
        adc = self.enterContext(Adc())
        kiosk = self.start("analog.1=spot.angle")
        self.take_hold(adc.turn)
        comparator = adc.folder / "events/in_voltage0_thresh_rising_en"  # while it is on, other inputs give EBUSY
        comparator.write_text("1")
        kiosk.until(lambda status: "does not answer" in "".join(troubles(status)))
        comparator.write_text("0")
        kiosk.until(lambda status: not troubles(status))
        self.take_hold(adc.turn)

    def test_the_main_thread_never_waits_for_a_conversion(self):
        adc = self.enterContext(Adc())
        adc.configure(sampling_frequency=8)
        kiosk = self.start("analog.0=spot.angle", "analog.1=ambient")
        kiosk.says("makes only 8 readings a second")
        process, readers = Path(f"/proc/{kiosk.process.pid}"), []

        def note_readers():
            channels = [hex(int(fd.name)) for fd in (process / "fd").iterdir() if "_raw" in os.path.realpath(fd)]
            readers.extend(task.name for task in (process / "task").iterdir()
                           if (task / "syscall").read_text().split()[1:2] in ([fd] for fd in channels))
            return len(readers) > 50
        wait_for(note_readers)
        self.assertNotIn(process.name, readers)

    def test_an_adc_that_is_not_named_is_not_read(self):
        adc = self.enterContext(Adc())
        before = (adc.folder / "in_voltage3_raw").read_text() and adc.selected()
        kiosk = self.start()
        self.assertEqual((before, adc.selected()), (3, 3))
        self.assertNotIn("adc\n", [name.read_text() for name in Path(f"/proc/{kiosk.process.pid}/task").glob("*/comm")])

    def test_reading_takes_no_group_and_no_device_node(self):
        self.enterContext(Adc())
        confined = [f"--property={line}" for line in ("User=nobody", "DevicePolicy=closed", "ProtectKernelTunables=yes")]
        report = subprocess.run(["systemd-run", "--pipe", *confined, KMSLIGHT, "doctor", *sets("analog.0=adjust")],
                                stdin=subprocess.DEVNULL, capture_output=True, text=True)
        self.assertIn("input 0, reads 13200 of 26000", report.stdout, report.stderr)
        self.assertIn("analog.0: potentiometer", report.stdout)

    def test_doctor_shows_readings_and_a_range_that_is_too_narrow(self):
        adc = self.enterContext(Adc(enabled=False))
        report = kmslight("doctor", *sets("analog.1=spot.angle", "analog.4=ambient"), status=1).stdout
        self.assertIn(f"analog.3: ads1015 at {adc.name}, input 3, reads 13200 of 32768", report)
        self.assertIn("reads only up to 2.048 V; in config.txt, give its overlay chb_enable,chb_gain=1", report)
        self.assertIn("analog.4: there are only the channels 0 to 3", report)

        adc.configure(scale=0.125)
        with subprocess.Popen([KMSLIGHT, "doctor", "--watch", *sets("analog.1=slider-2")], stdout=subprocess.PIPE,
                              text=True) as doctor:
            self.addCleanup(doctor.kill)
            wait_for(lambda: doctor.stdout.readline().startswith("Watching"))
            lines = [doctor.stdout.readline().strip()]
            time.sleep(SETTLING)
            adc.turn(1)
            lines += [doctor.stdout.readline().strip() for _ in range(2)]
            doctor.kill()
        self.assertEqual(lines, ["analog.1: 13200 (51%)", "analog.1: 26400 (100%)", "-> slider-2 to 1"])


class OnEvdev(Pots):
    def plug(self, kind):
        device = self.enterContext(Device(kind, self.kiosk))
        self.kiosk.until(prepared=True)
        time.sleep(SETTLING)
        return device

    def test_one_two_or_three_pots_and_an_arduino_set_their_sliders(self):
        self.start("axis.ABS_X=spot.angle", "axis.ABS_Y=ambient", "axis.ABS_Z=diffuse")
        sliders = [(e.ABS_X, "spot.angle", 40), (e.ABS_Y, "ambient", 1), (e.ABS_Z, "diffuse", 2)]
        for kind, count in (("one pot", 1), ("two pots", 2), ("three pots", 3), ("arduino", 3)):
            board = self.plug(kind)
            for (code, name, most), reading in itertools.product(sliders[:count], (256, 287, 1023, 0)):
                board.move(code, reading)
                self.reaches(name, most * reading / 1023, most * 0.006)
            board.close()

    def test_a_boards_first_report_and_its_jitter_are_no_visitor(self):
        self.start("axis.ABS_Z=spot.angle", "axis.ABS_RZ=ambient", files=[self.write("wires.ini", "")])
        board = self.plug("arduino")
        board.send((e.EV_ABS, e.ABS_Z, 700), (e.EV_ABS, e.ABS_RZ, 300))
        board.move(e.ABS_Z, *[695, 705, 698, 703] * 3)
        board.move(e.ABS_RZ, 1023)
        self.assertEqual(self.reaches("ambient", 1, 0)["actions"], 1)
        self.rewire("axis.ABS_Z.range = 600, 800")
        board.move(e.ABS_Z, 704)
        board.move(e.ABS_RZ, 0)
        self.assertEqual(self.reaches("ambient", 0, 0)["actions"], 2)

    def test_gamepads_and_arcade_sticks_still_lean_unless_told_otherwise(self):
        kiosk = self.start("ambient=0.5", "axis.ABS_X=specular", "axis.ABS_RY=ambient", "axis.ABS_RY.spring=no")
        for kind, lean, middle, end in (("gamepad", -26000, 0, 0), ("arcade", 230, 127, 4)):
            stick = self.plug(kind)
            stick.move(e.ABS_X, lean)
            self.reaches("specular", end, 0)
            stick.move(e.ABS_X, middle)
            self.assertEqual(kiosk.showing()["settings"]["specular"], end)
            stick.close()
        self.plug("gamepad").move(e.ABS_RY, 16384)
        self.reaches("ambient", 0.75, 0.01)

    def test_a_lone_pot_sets_the_selected_slider_and_a_fine_encoder_still_steps(self):
        self.start()
        self.plug("one pot").move(e.ABS_X, 0)
        self.reaches("spot.angle", 0, 0)
        self.plug("fine encoder").move(e.ABS_X, 1, 2, 3)
        self.reaches("spot.angle", 3, 0)

    def test_three_axes_that_nothing_names_are_left_alone(self):
        kiosk = self.start(files=[self.write("wires.ini", "")])
        board = self.enterContext(Device("three pots"))
        self.plug("keyboard")
        self.assertFalse(board.known_to(kiosk))
        self.rewire("axis.ABS_Z = spot.angle")
        board.move(e.ABS_Y, 0)
        board.move(e.ABS_Z, 1023)
        self.assertEqual(self.reaches("spot.angle", 40, 0)["actions"], 1)
