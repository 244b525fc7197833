"""`--help` speaks the user's language, and has what is used most first."""

import re

import pytest

from scopa_logs.cli.main import COMMANDS
from scopa_logs.stats.questions import TOPICS

NAMES = [command.__name__ for commands in COMMANDS.values() for command in commands]


def sections(text):
    return re.findall(r"^(\w[\w ]*)\n  ", text, re.MULTILINE)


@pytest.mark.parametrize("name", NAMES)
def test_no_help_names_a_python_type_or_overruns_the_screen(run, name):
    text = run(name, "--help").out
    assert not re.search(r"<\w|\bbool\b|\bstr\b|None|[{}]", text)
    assert max(map(len, text.splitlines())) <= 80
    assert sections(text)[-1] == "Other options"
    # An option that takes a value says what kind.
    assert not re.search(r"^  --[\w-]+ $", text, re.MULTILINE)


def test_the_first_screen_leads_with_the_everyday_commands(run):
    first_screen = run("--help").out.splitlines()[:24]
    listed = re.findall(r"^  (\w+) ", "\n".join(first_screen), re.MULTILINE)
    assert listed[:6] == ["validate", "load", "stats", "analyze", "report", "review"]


def test_stats_says_what_each_topic_answers(run):
    text = run("stats", "--help").out
    assert re.findall(r"^  (\w+) +[A-Z].*\?$", text, re.MULTILINE) == list(TOPICS)
    assert sections(text)[-2:] == ["Reading files", "Other options"]
