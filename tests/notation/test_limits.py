"""Past a limit comes a quick `too-large`, in a process with little memory and CPU time."""

import gzip
import json
import resource
import subprocess
import zipfile
from pathlib import Path

import openpyxl
import pytest

from tests.games import COMMAND

HEAD = b'{"type":"game","players":["A","B"]}\n'
MB = 1 << 20


def zipped(name, head, filler, megabytes):
    block = gzip.compress(filler * (MB // len(filler)))
    Path(name).write_bytes(gzip.compress(head) + block * megabytes)
    return name


def plain(name, data):
    Path(name).write_bytes(data)
    return name


def far_cell():
    book = openpyxl.Workbook()
    book.active.append(["player", "card", "take"])
    book.active["XFD1048576"] = 1
    book.save("far.xlsx")
    return "far.xlsx"


def swollen_workbook():
    with zipfile.ZipFile("big.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/workbook.xml", b" " * (70 * MB))
    return "big.xlsx"


CASES = {
    "line": lambda: plain("a.jsonl", HEAD + b'{"type":"round","note":"' + b"a" * MB + b'"}\n'),
    "endless line": lambda: zipped("a.jsonl.gz", HEAD, b"a", 2000),
    "endless game": lambda: zipped("a.jsonl.gz", HEAD, b'{"type":"round"}\n', 2000),
    "endless blank lines": lambda: zipped("a.jsonl.gz", HEAD, b"\n", 2000),
    "nesting": lambda: plain("a.jsonl", HEAD + b'{"type":"round","meta":{"a":' + b"[" * 100_000),
    "mild nesting": lambda: plain(
        "a.jsonl", HEAD + b'{"type":"round","meta":{"a":' + b"[" * 70 + b"]" * 70 + b"}}"
    ),
    "events": lambda: plain(
        "a.jsonl", HEAD + b'{"type":"score","points":{"A":0,"B":0}}\n' * 100_001
    ),
    "name": lambda: plain("a.scopa", b"Players: A, " + b"b" * 201),
    "table": lambda: plain(
        "a.jsonl", HEAD + json.dumps({"type": "round", "table": ["1D"] * 41}).encode()
    ),
    "array": lambda: zipped("a.json.gz", b"[\n" + HEAD, b" ", 2000),
    "cell": lambda: plain("a.csv", b"player,card,take\nA," + b"7" * 200_000 + b",\n"),
    "rectangle": far_cell,
    "workbook": swollen_workbook,
}


def confine():
    resource.setrlimit(resource.RLIMIT_AS, (600 * MB, 600 * MB))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.mark.parametrize("case", CASES)
def test_too_large(case):
    command = [*COMMAND, "validate", CASES[case](), "--format", "json", "--jobs", "1"]
    done = subprocess.run(command, capture_output=True, preexec_fn=confine)
    assert done.returncode in (1, 2), done.stderr
    assert [problem["code"] for problem in json.loads(done.stdout)["problems"]] == ["too-large"]
