"""The manual is complete, and its examples run."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import openpyxl
import pytest
import yaml

import scopa_logs
from scopa_logs.analysis.advice import FactCode, Gap
from scopa_logs.cli.main import COMMANDS
from scopa_logs.game.codes import CODES
from scopa_logs.game.options import OPTIONS
from scopa_logs.game.rules import PRESETS
from scopa_logs.reports.words.labels import HABIT_TITLES
from scopa_logs.stats.questions import TOPICS
from tests.games import ROOT, SAMPLES, save, simulated

NAMES = [command.__name__ for commands in COMMANDS.values() for command in commands]
BLOCK = re.compile(r"(?:<!-- (.*?) -->\n)?```(\w+)\n((?s:.*?))```")


def page(name):
    return (ROOT / name).read_text("utf-8")


def shell(script):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-euc", script], env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("commands", NAMES),
        ("problems", CODES),
        ("rules", [*OPTIONS, *PRESETS]),
        ("hints", [*FactCode, *Gap]),
        ("reasons", HABIT_TITLES),
        ("statistics", [name for topic, tables in TOPICS.items() for name in (topic, *tables)]),
        ("python", scopa_logs.__all__),
    ],
)
def test_nothing_is_missing_from_the_docs(name, words):
    text = page(f"docs/{name}.md")
    assert [word for word in words if not re.search(rf"`{re.escape(word)}[` (]", text)] == []


@pytest.mark.parametrize("name", NAMES)
def test_each_commands_help_has_an_example(run, name):
    assert f"Example: scopa-logs {name}" in run(name, "--help").out


@pytest.mark.parametrize(
    "name",
    [
        "README.md",
        "docs/clubs.md",
        "docs/playing.md",
        "docs/hints.md",
        "docs/apps.md",
        "docs/python.md",
        "docs/archive.md",
        "docs/reasons.md",
        "docs/notation.md",
    ],
)
def test_the_examples_run(graded_season, run, name):
    Path("sample_games").symlink_to(SAMPLES)
    ran = 0
    for mark, language, text in BLOCK.findall(page(name)):
        if mark.startswith("file: "):
            Path(mark.removeprefix("file: ")).write_text(text)
        elif mark.startswith("output of: "):
            assert text in shell(mark.removeprefix("output of: "))[1]
        elif mark == "run":
            code, output = shell(text)
            assert code == 0, output
        elif mark == "step":
            assert shell(yaml.safe_load(text)[-1]["run"])[0] == 0
        elif mark == "hook":
            (hook,) = yaml.safe_load(text)["repos"][0]["hooks"]
            assert (
                hook | {"language": "python"} == yaml.safe_load(page(".pre-commit-hooks.yaml"))[0]
            )
            broken = save("broken.jsonl", simulated()[3:])
            assert re.search(hook["files"], broken)
            assert [shell(f"{hook['entry']} {file}")[0] for file in ("games.jsonl", broken)] == [
                0,
                1,
            ]
        elif language == "python":
            exec(text, {})
        elif language == "sql":
            assert run("sql", text, "--db", graded_season, "--format", "json").json
        elif language in ("json", "text"):
            Path("example").write_text(text)
            assert "1 valid" in run("validate", "example").out
        else:
            continue
        ran += 1
    assert ran >= 2


def test_the_italian_page_runs_from_top_to_bottom(run):
    """On its own example rows, typed into the template, with a misspelled name among them."""
    text = page("docs/circolo.md")
    first, *later = [
        shlex.split(line)[1:]
        for _, _, block in BLOCK.findall(text)
        for line in block.splitlines()
        if " record " not in line
    ]
    run(*first)
    book = openpyxl.load_workbook("circolo.xlsx")
    rows = [line.split("|")[1:-1] for line in text.splitlines() if re.match(r"\| \d\d/", line)]
    rows += [["30/01/2026", name, "Anna", "11", "3"] for name in ("Nicolo", "Niccolò")]
    for number, row in enumerate(rows, 2):
        for column, cell in enumerate(row, 1):
            book["Risultati"].cell(number, column, cell.strip() or None)
    book.save("circolo.xlsx")
    save("serata.jsonl", simulated("rounds=1"))
    Path("copia").mkdir()
    for arguments in later:
        run(*arguments)
        shutil.copy("scopa.duckdb", "copia")
    assert len(run("games", "--format", "json").json) == len(rows) + 1 == 6
    assert Path("sito/index.html").exists()


def test_links_lead_somewhere_and_versions_agree():
    for path in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", path.read_text("utf-8")):
            assert (path.parent / target).exists(), (path, target)
    assert tomllib.loads(page("pyproject.toml"))["project"]["version"] == scopa_logs.__version__
    assert f"## {scopa_logs.__version__}\n" in page("CHANGELOG.md")
