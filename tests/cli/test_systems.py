"""What differs on Windows and macOS, by imitation."""

import errno
import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pexpect
import psutil
import pytest

from scopa_logs import read
from scopa_logs.cli.main import COMMANDS
from scopa_logs.jobs.record import RecordFile
from tests.games import COMMAND, ROOT, SAMPLES, after, opening, save

WITHOUT_FCNTL = after("import sys; sys.modules['fcntl'] = None")


@pytest.mark.parametrize("command", [COMMAND, WITHOUT_FCNTL], ids=["fcntl", "no fcntl"])
def test_a_second_record_is_kept_out_and_the_file_stays_readable(command):
    save("t.jsonl", opening("5S 5C 3B 10D"))
    Path("link.jsonl").symlink_to("t.jsonl")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "record", "t.jsonl"], **pipes) as first:
        assert "Resuming" in first.stdout.readline()
        for name in ("t.jsonl", "link.jsonl"):
            second = subprocess.run(
                [*command, "record", name], input="3D\n", capture_output=True, text=True
            )
            assert (second.returncode, "is being recorded" in second.stderr) == (2, True)
        assert len(list(read("."))) == 1
        first.communicate("quit\n")
    assert first.returncode == 0
    assert sorted(path.name for path in Path().iterdir()) == ["link.jsonl", "t.jsonl"]


def test_record_closes_an_empty_file_before_it_removes_it(monkeypatch):
    def unlink_as_windows_does(path, missing_ok=False):
        if str(path.resolve()) in [file.path for file in psutil.Process().open_files()]:
            raise PermissionError(errno.EACCES, "it is being used by another process")
        os.remove(path)  # noqa: PTH107

    with monkeypatch.context() as windows, RecordFile(Path("t.jsonl"), print):
        windows.setattr(Path, "unlink", unlink_as_windows_does)
        windows.setattr(sys, "platform", "win32")
    assert not Path("t.jsonl").exists()


def piped_to_record(data, encoding):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    command = [*COMMAND, "record", "t.jsonl"]
    return subprocess.run(command, input=data, env=environment, capture_output=True)


@pytest.mark.parametrize("system_encoding", ["cp1252", "ascii", "utf-8"])
@pytest.mark.parametrize("written_in", ["utf-8", "utf-8-sig"])
def test_pipes_carry_utf_8_whatever_the_system_uses(system_encoding, written_in):
    done = piped_to_record("Niccolò, Łucja\r\nquit\r\n".encode(written_in), system_encoding)
    assert [game.players for game in read("t.jsonl")] == [("Niccolò", "Łucja")]
    assert "): Niccolò, Łucja" in done.stdout.decode()


@pytest.mark.parametrize("written_in", ["cp1252", "utf-16"])
def test_piped_answers_in_another_encoding_are_refused(written_in):
    done = piped_to_record("Niccolò, Anna\n".encode(written_in), "utf-8")
    assert (done.returncode, b"standard input is not UTF-8" in done.stderr) == (2, True)
    assert not Path("t.jsonl").exists()


@pytest.mark.parametrize(("platform", "code"), [("win32", 141), ("linux", 2)])
def test_windows_has_its_own_error_for_a_closed_pipe(run, monkeypatch, platform, code):
    class ClosedPipe(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as system:
        system.setattr(sys, "stdout", ClosedPipe())
        system.setattr(sys, "platform", platform)
        run("--version", code=code)


@pytest.mark.parametrize("command", ["load", "sql", "undo"])
def test_a_processor_without_avx2_gets_a_sentence_before_duckdb_can_crash(command):
    preamble = """
import importlib.util, pathlib, sys
polars = pathlib.Path(importlib.util.find_spec("polars").origin)
source = polars.with_name("_cpu_check.py")
spec = importlib.util.spec_from_file_location("polars._cpu_check", source)
check = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(check)
check._read_cpu_flags = lambda: {"avx2": False}
check_flags = check.check_cpu_flags
check.check_cpu_flags = lambda flags: check_flags("+avx2")
sys.modules["duckdb"] = None
"""
    files = [SAMPLES / "typed"] if command == "load" else []
    done = subprocess.run([*after(preamble), command, *files], capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.startswith("error: this command needs a processor with AVX2")
    assert done.stderr.count("\n") == 1


def test_a_windows_console_is_made_ready_before_any_colour():
    preamble = """
import sys, types
import scopa_logs.cli.main, scopa_logs.jobs.validate
sys.modules["colorama"] = types.SimpleNamespace(just_fix_windows_console=lambda: print("ready"))
sys.platform = "win32"
"""
    program, *arguments = after(preamble)
    faulty = SAMPLES / "faulty" / "house-rule.jsonl"
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    terminal = pexpect.spawn(program, [*arguments, "validate", str(faulty)], env=environment)
    shown = terminal.read()
    assert shown.index(b"ready") < shown.index(b"\x1b[1;31merror[")


def test_no_example_has_single_quotes_around_an_argument():
    texts = [command.__doc__ for commands in COMMANDS.values() for command in commands]
    texts += [page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]]
    examples = re.findall(r"(?:^|Example: |`)(scopa-logs [^`#\n]*)", "\n".join(texts), re.MULTILINE)
    assert len(examples) > 50
    assert [line for line in examples if "'" in re.sub('".*?"', "", line)] == []
