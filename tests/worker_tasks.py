"""Work for the tests of workers, which must be able to import it."""

import os
import signal
import threading
import time

from saaransh import InputError
from saaransh.pipeline.workers import map_in_order


def double(value):
    print("Not a reply.")
    return value * 2


def refuse(value):
    raise InputError(f"No {value}.")


def die(value):
    os._exit(1)


def die_while_replying(value):
    if value == 1:
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGKILL)).start()
    time.sleep(2 if value == 0 else 0)
    return bytes(5_000_000)


def own_pid(value):
    return os.getpid()


def doubled_in_two_jobs(values):
    return list(map_in_order(double, values, 2))
