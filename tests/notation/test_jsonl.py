"""The quick way through a line may take only what the strict one takes, and must read it alike."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from scopa_logs import validate
from scopa_logs.notation.cards.numbers import read_numbering
from scopa_logs.notation.events import EVENT, KEYS
from scopa_logs.notation.formats.jsonl import read_line
from scopa_logs.notation.formats.usual_lines import read_usual_lines
from scopa_logs.notation.normalize import normalized
from scopa_logs.notation.problems import Fault
from scopa_logs.notation.raw import RawEvent
from scopa_logs.notation.record import RecordedPlay, event_of
from tests.games import errors_of, simulated, text_of

BODY = simulated("rounds=1")[1:]
VALUES = [
    *(None, True, 0, -1, 1.0, 100_000, 100_001, "", "7D", "7d", "play", "n" * 200, "n" * 201),
    *([], ["7D"], ["7D"] * 40, ["7D"] * 41, ["Anna"], {}, {"": 1}, {"Anna": 1}, {"Anna": True}),
    *({"Anna": 100_001}, {"Anna": ["7D"]}, {"Anna": ["7Z"]}, {"at": "20:30", "by": [{"a": 1}]}),
]
events = st.builds(
    lambda event, changes, dropped: {k: v for k, v in (event | changes).items() if k != dropped},
    st.sampled_from([*BODY[:4], *BODY[-2:]]),
    st.dictionaries(
        st.sampled_from(sorted({"ms", *(key for keys in KEYS.values() for key in keys)})),
        st.sampled_from(VALUES),
        max_size=1,
    ),
    st.sampled_from([None] * 9 + ["type", "card", "player", "hands", "points", "totals"]),
)


def by_pydantic(event):
    try:
        return EVENT.validate_python(event)
    except ValidationError:
        return None


@settings(max_examples=500)
@given(st.lists(events, max_size=12), st.booleans())
def test_it_agrees_with_pydantic(written, sort_keys):
    for event in written:
        entry = read_line(json.dumps(event, sort_keys=sort_keys))
        read = None if isinstance(entry, RawEvent | Fault) else event_of(entry)
        in_capitals = {
            key: "7D" if key == "card" and held == "7d" else held for key, held in event.items()
        }
        assert read == by_pydantic(in_capitals)


@pytest.mark.parametrize(
    ("more", "code"),
    [
        ('"card":"7D"', "bad-record"),
        ('"card":"7D","note":"\\u003A"', "bad-record"),
        ('"meta":{"a":1,"a":2}', "bad-record"),
        ('"meta":{"a":NaN}', "bad-json"),
        ('"meta":{"a":1e999}', "bad-json"),
        ('"meta":{"a":[{"b":-1e999}]}', "bad-json"),
        ('"meta":{"a":' + "[" * 63 + "]" * 63 + "}", "too-large"),
        ('"note":"\\ud800"', "bad-json"),
    ],
)
def test_what_a_lax_parser_would_pass_is_a_fault(more, code):
    assert read_line('{"type":"play","card":"1D",' + more + "}").code == code


def test_meta_keeps_its_values_and_their_types():
    meta = {"a": [True, 1, 1.0, "1", None, 10**30, {"b": []}]}
    event = read_line(json.dumps({"type": "play", "card": "1D", "meta": meta})).event
    assert repr(event["meta"]) == repr(meta)


def test_blank_and_loose_lines_leave_the_line_numbers_right():
    game = simulated("rounds=1")
    game[4]["card"] = game[4]["card"].lower()
    game[8]["scopa"] = "maybe"
    lines = text_of(game).splitlines()
    lines[2:2] = ["", "  "]
    Path("g.jsonl").write_text("\n".join(["", *lines, "", lines[0]]), encoding="utf-8")
    assert errors_of(validate("g.jsonl")) == [(12, "bad-record")]


def test_nesting_near_the_interpreters_own_limit():
    for depth in range(800, 1100):
        meta = '{"a":' * depth + "1" + "}" * depth
        assert isinstance(read_line(f'{{"type":"round","meta":{meta}}}'), Fault)


@settings(max_examples=500)
@given(
    events,
    st.sampled_from(sorted({"move", "capture", "shown", *KEYS["play"], "hands"})),
    st.sampled_from(VALUES),
)
def test_the_quick_way_takes_no_key_twice_and_none_of_its_own(event, key, value):
    line = json.dumps(event)[:-1] + f", {json.dumps(key)} : {json.dumps(value)}}}"
    if key in event or key not in KEYS.get(str(event.get("type")), ()):
        assert read_usual_lines(line) is None


ONE, OTHER = '{"type":"play","card":"1D"}', '{"type":"play","card":"2D"}'


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}{OTHER}",
        f"{ONE}\n\n{OTHER}",
        f'{ONE}{OTHER}\n{{"type":"play",\n"card":"3D"}}',
        f'{ONE}\n{{"type":"play","card":"1D","card":"2D","note":"\\u002C"}}',
        f'{ONE}\n{{"type":"deal","hands":{{"Al":["1D"],"Al":["2D"]}}}}',
        f'{ONE}\n{{"type":"result","winner":null}}',
    ],
)
def test_many_lines_are_taken_at_once_only_if_each_is_one_whole_event(text):
    assert len(read_usual_lines(f"{ONE}\n{OTHER}")) == 2
    assert read_usual_lines(text) is None


def test_a_line_after_a_whole_game_has_its_own_number():
    game = simulated("rounds=1")
    lines = text_of(game).splitlines()
    Path("g.jsonl").write_text("\n".join([*lines, "", *lines[:3], "{"]), encoding="utf-8")
    assert errors_of(validate("g.jsonl")) == [(len(lines) + 5, "bad-json")]


@settings(max_examples=500)
@given(events)
def test_a_canonical_play_of_a_row_is_read_as_pydantic_reads_it(event):
    fields = {key: held for key, held in event.items() if key in KEYS["play"][1:]}
    entry = normalized(RawEvent("play", fields), "italian")
    if expected := by_pydantic({**fields, "type": "play"}):
        assert (entry.card, entry.take) == (expected["card"], RecordedPlay.of(expected).take)
    elif not isinstance(entry, Fault):
        assert by_pydantic(entry.event) == entry.event


def test_true_is_not_the_card_numbered_one():
    deck = read_numbering("DCBS,from=1")
    assert normalized(RawEvent("play", {"card": "11", "take": [1]}), deck).take == ("1D",)
    assert isinstance(normalized(RawEvent("play", {"card": "11", "take": [True]}), deck), Fault)
