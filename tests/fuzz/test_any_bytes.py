"""Any bytes give problems, never a traceback. The assertions are in `targets`."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scopa_logs.notation import events
from scopa_logs.notation.input.fields import FIELDS
from tests.bga import SiteLog
from tests.fuzz.seeds import NESTED, RESULTS_LOG, SEEDS, UNKNOWN_LOG
from tests.fuzz.targets import TARGETS
from tests.games import simulated, text_of, without

anything = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=4)
    | st.sampled_from(["7D", "Anna", "game", "play", "result", "french", "classic"]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["Anna", "suit", "value", "type"]), inner)
    ),
    max_leaves=5,
)
KEYS = sorted({key for keys in events.KEYS.values() for key in keys})


@pytest.mark.parametrize("name", TARGETS)
@settings(max_examples=300)
@given(data=st.data())
def test_damaged_files(name, data):
    text = bytearray(data.draw(st.sampled_from([b"", b"\x1f\x8b", b"PK\x03\x04", *SEEDS[name]])))
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        text[at : at + data.draw(st.integers(0, 30))] = data.draw(st.binary(max_size=6))
    TARGETS[name](bytes(text))


@settings(max_examples=600)
@given(
    st.sampled_from([0, 1, 2, 3, 4, -2, -1]),
    st.dictionaries(st.sampled_from(KEYS), anything, min_size=1, max_size=2),
)
def test_any_value_under_any_key(at, keys):
    game = simulated("rounds=1")
    game[at] |= keys
    TARGETS["events"](text_of(game).encode())


@settings(max_examples=300)
@given(
    st.dictionaries(
        st.sampled_from([*KEYS, "game", "round", "side 1"]),
        anything,
        min_size=1,
        max_size=2,
    )
)
def test_any_value_in_a_flat_log(keys):
    row = {"game": "a", "player": "A", "card": "7D", "table": "8C 1D 2D 3D"}
    TARGETS["events"]("\n".join(map(json.dumps, [row, row | {"player": "B"} | keys])).encode())


@settings(max_examples=300)
@given(st.sampled_from([NESTED, RESULTS_LOG, UNKNOWN_LOG]), st.data())
def test_any_value_anywhere_in_a_nested_log(log, data):
    node = log = json.loads(json.dumps(log))
    objects = [node]
    while children := [child for child in node.values() if isinstance(child, list)]:
        node = data.draw(st.sampled_from(children[-1] or [None]))
        if not isinstance(node, dict):
            break
        objects.append(node)
    keys = data.draw(st.dictionaries(st.sampled_from(FIELDS), anything, min_size=1, max_size=2))
    data.draw(st.sampled_from(objects)).update(keys)
    TARGETS["events"](json.dumps(log).encode())


# One round decides it, so that its log is short and has every kind of event.
SITE_LOG = SiteLog(simulated("bga,target=1,teams=true", 4)).archive()
SITE_EVENTS = sorted(
    {one["type"] for p in json.loads(SITE_LOG)["data"]["logs"] for one in p["data"]}
)


@settings(max_examples=150)
@given(st.sampled_from(SITE_EVENTS), anything, st.data())
def test_any_value_anywhere_in_an_event_of_a_site_log(kind, value, data):
    log = json.loads(SITE_LOG)
    of_kind = [one for p in log["data"]["logs"] for one in p["data"] if one["type"] == kind]
    parent, key = data.draw(st.sampled_from(of_kind)), "args"
    while isinstance(node := parent[key], dict | list) and node and data.draw(st.integers(0, 4)):
        keys = list(node) if isinstance(node, dict) else range(len(node))
        parent, key = node, data.draw(st.sampled_from(keys))
    parent[key] = value
    TARGETS["site_log"](json.dumps(log).encode())


@pytest.mark.parametrize("key", ["Note", "Game", "Event"])
def test_half_a_character_in_quoted_shorthand(key):
    TARGETS["shorthand"](f'{key}: "\\ud800"\nPlayers: A, B\nResult: 11-7'.encode())


def test_filling_in_a_game_that_stops_within_a_round_too_many():
    game = without(simulated("rounds=2"), "deal")[:45]
    game[0]["rules"] = "rounds=1"
    TARGETS["events"](text_of(game).encode())
