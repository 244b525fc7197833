"""A load's questions, answered at a terminal."""

import pexpect
import pytest

from tests.sheets import CORRECTED, EVENING, listed, sheet
from tests.terminal import converse, terminal

PROMPTS = {"en": "leave the file for now: ", "it": "lasciare il file in sospeso: "}


def exit_code(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


@pytest.mark.parametrize(
    ("language", "lost", "typed", "games"),
    [
        ("en", "14 March 2026, Gino v Lina 11-3", ["yes", "1"], 4),
        ("it", "14 marzo 2026, Gino contro Lina 11-3", ["2"], 5),
    ],
)
def test_a_corrected_sheet(run, language, lost, typed, games):
    run("load", sheet("r.csv", *EVENING))
    child = terminal("load", sheet("r.csv", *CORRECTED), "--lang", language)
    child.expect_exact(lost)
    converse(child, *((PROMPTS[language], line) for line in typed))
    assert exit_code(child) == 0
    assert CORRECTED[2] in listed(run)
    assert len(listed(run)) == games


def test_each_file_has_its_own_answer(run):
    run("load", sheet("r.csv", *EVENING))
    sheet("r.csv", *CORRECTED), sheet("s.csv", EVENING[0], "Aldo Bice 11 0")
    child = terminal("load", "r.csv", "s.csv")
    converse(child, (PROMPTS["en"], ""), ("it is a rematch", "2"))
    assert exit_code(child) == 1
    assert listed(run) == (*EVENING, EVENING[0], "Aldo Bice 11 0")
