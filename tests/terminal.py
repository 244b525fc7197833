"""Driving a command through a pseudo-terminal of 80 columns."""

import os

import pexpect

from tests.games import COMMAND


def terminal(*arguments):
    program, *more = COMMAND
    # Without colour, a prompt's words are not parted by escape codes.
    environment = os.environ | {"TERM": "dumb", "NO_COLOR": "1"}
    # Long enough for the search to be compiled.
    child = pexpect.spawn(
        program,
        [*more, *arguments],
        env=environment,
        encoding="utf-8",
        dimensions=(24, 80),
        timeout=240,
    )
    # The tests wait for a prompt before they type, so pexpect need not sleep.
    child.delaybeforesend = None
    return child


def converse(child, *steps):
    for prompt, answer in steps:
        child.expect_exact(prompt)
        child.sendline(answer)
