"""The installed service, as the tests in the guest see it."""
import json
import subprocess

from harness import Case, kmslight
from kiosk import wait_for


def systemctl(*arguments):
    return subprocess.run(["systemctl", *arguments], capture_output=True, text=True).stdout.strip()


class ServiceCase(Case):
    def status(self):
        done = kmslight("ctl", "status", status=None)
        return done.returncode == 0 and json.loads(done.stdout)

    def until(self, condition, settled=True):
        return wait_for(lambda: (status := self.status()) and status["settled"] >= settled and condition(status) and status,
                        lambda: subprocess.getoutput("journalctl -b -n 60 -u 'kmslight*'"), 180)
