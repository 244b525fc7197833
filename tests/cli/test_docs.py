"""The manual is complete, its examples run, and they print what it shows.

A code block is checked by its language, or by the comment on the line above it:

| Block | What is done with it |
|---|---|
| `console` | Each `$` command is run, and must print the lines under it |
| `<!-- output of: COMMAND -->` | The command is run, and must print the block |
| `<!-- run -->` | Its commands must succeed |
| `<!-- file: NAME -->` | It is saved, for the later blocks of its page |
| `<!-- step -->`, `<!-- hook -->` | It is run as GitHub Actions or pre-commit would |
| `python`, `sql` | It must run, and a query must find rows |
| `json`, `text` | It must be a valid game |

An output may be shortened: at its start, at its end, and at a line of `...`.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from contextlib import redirect_stderr
from pathlib import Path

import openpyxl
import pytest
import typer.main
import yaml

import scopa_logs
from scopa_logs.analysis.hints.advice import Gap, ObservationCode
from scopa_logs.cli.main import COMMANDS, app
from scopa_logs.game.codes import CODES
from scopa_logs.game.options import OPTIONS
from scopa_logs.game.rules import PRESETS
from scopa_logs.reports.words.labels import HABIT_TITLES
from scopa_logs.stats.questions import TOPICS
from tests.games import ROOT, SAMPLES, save, simulated

NAMES = [command.__name__ for commands in COMMANDS.values() for command in commands]
MANUAL = ["README.md", *sorted(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md"))]
MANUAL.remove("docs/architecture.md")
WITHOUT_EXAMPLES = ["docs/commands.md", "docs/grades.md", "docs/performance.md"]
ITALIAN = "docs/circolo.md"
BLOCK = re.compile(r"(?:<!-- (.*?) -->\n)?```(\w+)\n((?s:.*?))```")


def page(name):
    return (ROOT / name).read_text("utf-8")


def shell(script):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-euc", script], env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    return done.returncode, done.stdout + done.stderr


def commands_in(script):
    return re.split(r"\n| && ", script.replace("\\\n", "").strip())


def execute(run, command):
    """Its exit code and all that it prints. Only a pipe or another program needs a shell."""
    program, *arguments = shlex.split(command, comments=True)
    if program != "scopa-logs" or "|" in arguments:
        return shell(command)
    with redirect_stderr(sys.stdout):
        return run(*arguments, code=None)[:2]


def check_output(run, script, shown):
    *earlier, last = commands_in(script)
    for command in earlier:
        check_success(run, command)
    code, output = execute(run, last)
    reports_a_fault = "error[" in shown or "Nothing of" in shown
    assert code == (1 if reports_a_fault else 0), output
    rest = "".join(f"\n{line.rstrip()}" for line in output.splitlines()) + "\n"
    for part in re.split(r"(?m)^\.\.\.\n", shown):
        assert f"\n{part}" in rest, f"{last} printed:\n{output}"
        rest = rest[rest.index(f"\n{part}") + len(part) :]


def check_success(run, script):
    for command in commands_in(script):
        code, output = execute(run, command)
        assert code == 0, f"{command} printed:\n{output}"


def check_hook(run, config):
    (hook,) = yaml.safe_load(config)["repos"][0]["hooks"]
    assert hook | {"language": "python"} == yaml.safe_load(page(".pre-commit-hooks.yaml"))[0]
    broken = save("broken.jsonl", simulated()[3:])
    assert re.search(hook["files"], broken)
    codes = [execute(run, f"{hook['entry']} {file}")[0] for file in ("games.jsonl", broken)]
    assert codes == [0, 1]


def anchors(path):
    """Those that GitHub gives to a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", path.read_text("utf-8")))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def flags_of(name):
    command = typer.main.get_command(app).commands[name]
    return [flags for option in command.params if (flags := option.opts)[0].startswith("--")]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("commands", [*NAMES, *Gap]),
        ("problems", CODES),
        ("rules", [*OPTIONS, *PRESETS]),
        ("reasons", [*HABIT_TITLES, *ObservationCode]),
        ("statistics", [name for topic, tables in TOPICS.items() for name in (topic, *tables)]),
        ("programmers", scopa_logs.__all__),
    ],
)
def test_nothing_is_missing_from_the_docs(name, words):
    text = page(f"docs/{name}.md")
    assert [word for word in words if not re.search(rf"`{re.escape(word)}[` (]", text)] == []


@pytest.mark.parametrize("name", NAMES)
def test_each_commands_help_has_an_example(run, name):
    assert f"Example: scopa-logs {name}" in run(name, "--help").out


def test_the_manual_has_every_flag_and_its_commands_have_no_others():
    text = "\n".join(map(page, MANUAL)).replace("\\\n", "")
    flags = {name: flags_of(name) for name in NAMES}
    first_names = {names[0] for options in flags.values() for names in options}
    assert first_names - set(re.findall(r"--[a-z-]+", text)) == set()
    for name, arguments in re.findall(r"scopa-logs (\w+)( [^`#|&\n]*)", text):
        known = {"--help", *(flag for names in flags.get(name, []) for flag in names)}
        assert set(re.findall(r"--[a-z-]+", arguments)) <= known, (name, arguments)


@pytest.mark.parametrize("name", [name for name in MANUAL if name != ITALIAN])
def test_the_examples_run(request, run, name):
    Path("sample_games").symlink_to(SAMPLES)
    ran = 0
    for mark, language, text in BLOCK.findall(page(name)):
        if mark.startswith("file: "):
            Path(mark.removeprefix("file: ")).write_text(text, "utf-8")
        elif mark.startswith("output of: "):
            check_output(run, mark.removeprefix("output of: "), text)
        elif language == "console":
            for exchange in re.split(r"(?m)^\$ ", text.replace("\\\n", ""))[1:]:
                check_output(run, *exchange.split("\n", 1))
        elif mark == "run":
            check_success(run, text)
        elif mark == "step":
            check_success(run, yaml.safe_load(text)[-1]["run"])
        elif mark == "hook":
            check_hook(run, text)
        elif language == "python":
            exec(text, {})
        elif language == "sql":
            archive = request.getfixturevalue("graded_season")
            assert run("sql", text, "--db", archive, "--format", "json").json
        elif language in ("json", "text"):
            Path("example").write_text(text, "utf-8")
            assert "1 valid" in run("validate", "example").out
        else:
            assert not mark, f"unknown mark: {mark}"
            continue
        ran += 1
    assert bool(ran) == (name not in WITHOUT_EXAMPLES)


def test_the_readme_shows_the_three_jobs_on_its_first_screen():
    first_screen = "\n".join(page("README.md").splitlines()[:45])
    marks = [mark for mark, _, _ in BLOCK.findall(first_screen) if mark]
    scripts = [commands_in(mark.removeprefix("output of: ")) for mark in marks]
    assert [script[-1].split()[1] for script in scripts] == ["validate", "stats", "report"]
    assert all(f"`{command}`" in first_screen for script in scripts for command in script)
    assert "make demo" in first_screen
    assert "make test" in first_screen


def test_the_dask_recipe_listens_only_on_loopback():
    commands = re.findall(r"(?m)^dask .*", page("docs/programmers.md"))
    assert commands
    for command in commands:
        assert "--host 127.0.0.1 " in command
        assert "--dashboard-address 127.0.0.1:0" in command


def test_the_italian_page_runs_from_top_to_bottom(run):
    """On its own example rows, typed into the template, with a misspelled name among them."""
    text = page(ITALIAN)
    first, *later = [
        shlex.split(line)[1:]
        for _, language, block in BLOCK.findall(text)
        for line in block.splitlines()
        if language != "toml" and " record " not in line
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
    (settings,) = [block for _, language, block in BLOCK.findall(text) if language == "toml"]
    for arguments in later:
        run(*arguments)
        shutil.copy("scopa.duckdb", "copia")
    assert len(run("games", "--format", "json").json) == len(rows) + 1 == 6
    Path("scopa.toml").write_text(settings, "utf-8")
    run("report", "--all", "--html", "sito")
    assert "Circolo Aurora" in Path("sito/index.html").read_text("utf-8")


def test_links_lead_somewhere():
    for path in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8"))
        for file, anchor in links:
            target = path.parent / file if file else path
            assert target.exists(), (path, file)
            assert not anchor or anchor in anchors(target), (path, file, anchor)


def test_the_readme_lists_every_page():
    assert [name for name in MANUAL[1:] if f"]({name})" not in page("README.md")] == []


def test_the_versions_agree():
    assert tomllib.loads(page("pyproject.toml"))["project"]["version"] == scopa_logs.__version__
    assert f"## {scopa_logs.__version__}\n" in page("CHANGELOG.md")


def test_the_map_of_the_code_names_files_that_exist():
    folders = [ROOT / name for name in ("scopa_logs", "tests", "benchmarks")]
    files = [path.as_posix() for folder in folders for path in folder.rglob("*.py")]
    named = re.findall(r"`([\w/]+\.py)`", page("docs/architecture.md") + page("docs/languages.md"))
    assert len(named) > 50
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []
