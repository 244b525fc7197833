"""The quick reader may take only what the strict one takes, and must read it alike."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from scopa_logs import validate
from scopa_logs.notation.canonical import canonical_events
from scopa_logs.notation.events import EVENT, KEYS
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
        return list(EVENT.validate_python(event).items())
    except ValidationError:
        return None


@settings(max_examples=500)
@given(st.lists(events, max_size=12), st.booleans())
def test_it_agrees_with_pydantic_down_to_the_order_of_keys(written, sort_keys):
    read = canonical_events([json.dumps(event, sort_keys=sort_keys).encode() for event in written])
    assert [event and list(event.items()) for event in read] == list(map(by_pydantic, written))


@pytest.mark.parametrize(
    "more",
    [
        b'"card":"7D"',
        b'"card":"7D","note":"\\u003A"',
        b'"meta":{"a":1,"a":2}',
        b'"meta":{"a":NaN}',
        b'"meta":{"a":1e999}',
        b'"meta":{"a":' + b"[" * 63 + b"]" * 63 + b"}",
        b'"note":"\\ud800"',
        b'"note":"caff\xe8"',
    ],
)
def test_it_leaves_a_doubtful_line_and_keeps_its_neighbours(more):
    play = {"type": "play", "card": "1D"}
    line = json.dumps(play).encode()
    assert canonical_events([line, line[:-1] + b"," + more + b"}", line]) == [play, None, play]


def test_blank_and_loose_lines_leave_the_line_numbers_right():
    game = simulated("rounds=1")
    game[4]["card"] = game[4]["card"].lower()
    game[8]["scopa"] = "maybe"
    lines = text_of(game).splitlines()
    lines[2:2] = ["", "  "]
    Path("g.jsonl").write_text("\n".join(["", *lines, "", lines[0]]), encoding="utf-8")
    assert errors_of(validate("g.jsonl")) == [(12, "bad-record")]


def test_nesting_near_the_interpreters_own_limit():
    metas = [b'{"a":' * depth + b"1" + b"}" * depth for depth in range(800, 1100)]
    assert not any(canonical_events([b'{"type":"round","meta":%s}' % meta for meta in metas]))
