"""Input devices, described as data and made through uinput."""
import os
import struct

from evdev import AbsInfo, UInput
from evdev import ecodes as e

from kiosk import wait_for


def axis(low, high, value=0):
    return AbsInfo(value, low, high, 0, 0, 0)


TOUCH_RANGE = axis(100, 4100)
POT = axis(0, 1023, 512)
KINDS = {
    "keyboard": {"events": {e.EV_KEY: [*range(1, 128)]}},
    "gamepad": {"events": {e.EV_KEY: [*range(e.BTN_SOUTH, e.BTN_THUMBR + 1)], e.EV_ABS: [
        *((code, axis(-32768, 32767)) for code in (e.ABS_X, e.ABS_Y, e.ABS_RX, e.ABS_RY)),
        (e.ABS_HAT0X, axis(-1, 1)), (e.ABS_HAT0Y, axis(-1, 1))]}},
    "arcade": {"vendor": 0x79, "product": 6, "events": {
        e.EV_KEY: [*range(288, 300)], e.EV_ABS: [(code, axis(0, 255, 127)) for code in range(5)]}},
    "infrared": {"bustype": e.BUS_HOST, "events": {e.EV_MSC: [e.MSC_SCAN], e.EV_KEY: [
        e.KEY_OK, e.KEY_CHANNELUP, e.KEY_VOLUMEUP, e.KEY_POWER, *range(e.KEY_NUMERIC_0, e.KEY_NUMERIC_9)]}},
    "cec": {"bustype": 0x1e, "events": {e.EV_KEY: [e.KEY_RIGHT, e.KEY_LEFT, e.KEY_OK], e.EV_REL: [e.REL_X, e.REL_Y]}},
    "mouse": {"events": {e.EV_KEY: [e.BTN_LEFT, e.BTN_RIGHT], e.EV_REL: [e.REL_X, e.REL_Y, e.REL_WHEEL]}},
    "gpio-key": {"bustype": e.BUS_HOST, "events": {e.EV_KEY: [e.BTN_0]}},
    "power": {"bustype": e.BUS_HOST, "events": {e.EV_KEY: [e.KEY_POWER]}},
    "system control": {"bustype": e.BUS_USB, "events": {e.EV_KEY: [e.KEY_POWER, e.KEY_SLEEP, e.KEY_WAKEUP]}},
    "relative knob": {"events": {e.EV_REL: [e.REL_X]}},
    "absolute knob": {"events": {e.EV_ABS: [(e.ABS_X, axis(0, 24))]}},
    "accelerometer": {"input_props": [e.INPUT_PROP_ACCELEROMETER], "events": {
        e.EV_ABS: [(code, axis(-512, 512)) for code in range(3)]}},
    "one pot": {"events": {e.EV_ABS: [(e.ABS_X, POT)]}},
    "two pots": {"events": {e.EV_ABS: [(e.ABS_X, POT), (e.ABS_Y, POT)]}},
    "three pots": {"events": {e.EV_ABS: [(code, POT) for code in (e.ABS_X, e.ABS_Y, e.ABS_Z)]}},
    "arduino": {"bustype": e.BUS_USB, "events": {e.EV_KEY: [*range(288, 304)], e.EV_ABS: [
        *((code, axis(0, 1023)) for code in range(6)), (e.ABS_HAT0X, axis(-1, 1)), (e.ABS_HAT0Y, axis(-1, 1))]}},
    "fine encoder": {"bustype": e.BUS_HOST, "events": {e.EV_ABS: [(e.ABS_X, AbsInfo(0, 0, 600, 0, 1, 0))]}},
    "touch": {"input_props": [e.INPUT_PROP_DIRECT], "events": {e.EV_KEY: [e.BTN_TOUCH], e.EV_ABS: [
        *((code, TOUCH_RANGE) for code in (e.ABS_X, e.ABS_Y, e.ABS_MT_POSITION_X, e.ABS_MT_POSITION_Y)),
        (e.ABS_MT_SLOT, axis(0, 4)), (e.ABS_MT_TRACKING_ID, axis(0, 65535))]}},
    "resistive": {"events": {e.EV_KEY: [e.BTN_TOUCH], e.EV_ABS: [(e.ABS_X, TOUCH_RANGE), (e.ABS_Y, TOUCH_RANGE)]}},
}


class Device(UInput):
    def __init__(self, kind, kiosk=None):
        """With a kiosk, waits until that has opened it."""
        self.kind = kind
        # It is known by its name alone, so a twin that has not gone yet would be taken for it.
        if kiosk:
            wait_for(lambda: not self.known_to(kiosk), f"the last {kind} to go")
        super().__init__(name=kind, **KINDS[kind])
        if kiosk:
            wait_for(lambda: self.known_to(kiosk), kind)

    def _find_device(self, *arguments):
        return None  # the library would sleep here, looking for the node

    def known_to(self, kiosk):
        return any(control["name"] == self.kind for control in kiosk.status()["inputs"])

    def send(self, *events):
        for event in events:
            self.write(*event)
        self.syn()

    def hold(self, code, value=1):
        self.send((e.EV_KEY, code, value))

    def tap(self, *codes):
        """Presses the keys together. It is one write, or a test that was held up would hold them until they repeat."""
        os.write(self.fd, b"".join(struct.pack("llHHi", 0, 0, *event) for value in (1, 0) for code in codes
                                   for event in ((e.EV_KEY, code, value), (e.EV_SYN, e.SYN_REPORT, 0))))

    def move(self, code, *values):
        for value in values:
            self.send((e.EV_ABS, code, value))

    def fingers(self, *points):
        """Puts fingers at these fractions of the panel, and lifts the others."""
        raw = [[round(TOUCH_RANGE.min + f * (TOUCH_RANGE.max - TOUCH_RANGE.min)) for f in point] for point in points]
        events = [(e.EV_KEY, e.BTN_TOUCH, int(bool(raw)))]
        events += [(e.EV_ABS, code, value) for code, value in zip((e.ABS_X, e.ABS_Y), raw[0] if raw else [])]
        for slot in range(2 if self.kind == "touch" else 0):
            down = slot < len(raw)
            events += [(e.EV_ABS, e.ABS_MT_SLOT, slot), (e.EV_ABS, e.ABS_MT_TRACKING_ID, slot if down else -1)]
            events += [(e.EV_ABS, e.ABS_MT_POSITION_X + i, raw[slot][i]) for i in range(2 * down)]
        self.send(*events)
