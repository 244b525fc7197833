"""Every message can be handed to a translator: it is a literal, with named placeholders."""

import ast
from string import Formatter

import pytest

from tests.games import ROOT

MARKERS = {"tr_kept": 1, "tr_kept_plural": 2, "tr": 1, "tr_as": 2, "tr_noop": 1, "tr_plural": 2}
# What takes a message, and so must not be given bare words.
OUTLETS = {
    *("ScopaError", "RulesError", "Unreadable", "NotARecord", "Fault", "Refused", "print"),
    *(
        "make_problem",
        "make_impossible",
        "say",
        "remark",
        "ask",
        "confirm",
        "show",
        "note",
        "heading",
    ),
}
# They go to programs, or are the product's name.
NOT_MESSAGES = {"scopa-logs "}


def name_of(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def bare_words(node):
    """The literal text of a string, an f-string or a sum of them, if it has words in it."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        has_words = " " in node.value and any(letter.isalpha() for letter in node.value)
        return [node.value] if has_words and node.value not in NOT_MESSAGES else []
    if isinstance(node, ast.JoinedStr):
        return [words for part in node.values for words in bare_words(part)]
    if isinstance(node, ast.BinOp):
        return bare_words(node.left) + bare_words(node.right)
    if isinstance(node, ast.IfExp):
        return bare_words(node.body) + bare_words(node.orelse)
    return []


def faults_of_marked(call):
    for template in call.args[: MARKERS[name_of(call)]]:
        if isinstance(template, ast.JoinedStr | ast.BinOp | ast.IfExp):
            yield "is put together from pieces"
        elif isinstance(template, ast.Constant):
            names = {name for _, name, _, _ in Formatter().parse(template.value)} - {None}
            given = {keyword.arg for keyword in call.keywords}
            if not all(name.isidentifier() for name in names):
                yield "has a placeholder without a plain name"
            elif (
                name_of(call).endswith("_plural")
                and None not in given
                and names - given - {"count"}
            ):
                yield "lacks a value"
            elif name_of(call) in ("tr", "tr_kept") and None not in given and names != given:
                yield "lacks a value, or has one too many"


def faults_in(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and name_of(node) in MARKERS:
            yield from (f"line {node.lineno} {fault}" for fault in faults_of_marked(node))
        elif isinstance(node, ast.Call) and name_of(node) in OUTLETS:
            # A `key` names a column, such as `side 1`.
            named = [keyword.value for keyword in node.keywords if keyword.arg != "key"]
            for argument in (*node.args, *named):
                yield from (f"line {node.lineno} has {words!r}" for words in bare_words(argument))


def test_every_message_of_the_source():
    faults = [
        f"{path.relative_to(ROOT)}: {fault}"
        for path in (ROOT / "scopa_logs").rglob("*.py")
        for fault in faults_in(path.read_text("utf-8"))
    ]
    assert faults == []


@pytest.mark.parametrize(
    "source",
    [
        'tr(f"no game {name}")',
        'tr("no game" + " at all")',
        'tr("no game {}", name)',
        'tr("no game {name}")',
        'tr_plural("{count} game in {file}", "{count} games in {file}", 2)',
        'raise ScopaError(f"no game {name}")',
        'screen.note("All is saved.")',
    ],
)
def test_the_check_finds(source):
    assert list(faults_in(source))
