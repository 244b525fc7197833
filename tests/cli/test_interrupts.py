"""What Ctrl-C leaves on the screen."""

import subprocess
import sys

INTERRUPTED_CONSTRUCTOR = """
import signal
from scopa_logs.cli import interrupts

class Handle:
    def __init__(self):
        signal.raise_signal(signal.SIGINT)
        self.pointer = 1

    def __del__(self):
        self.pointer

signal.signal(signal.SIGINT, signal.default_int_handler)
interrupts.keep_out_of_imports()
try:
    Handle()
except KeyboardInterrupt:
    print("stopped")
"""


def test_an_object_that_it_left_half_built_prints_no_traceback():
    command = [sys.executable, "-c", INTERRUPTED_CONSTRUCTOR]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("stopped\n", "")
