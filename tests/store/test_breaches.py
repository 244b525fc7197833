"""A breach is stored as its values, and worded from them as a replay would word it."""

import gzip
import json
from pathlib import Path

import duckdb
import pytest

from scopa_logs import read, replay_events
from scopa_logs.store import connection, games
from scopa_logs.support.language import speaking
from scopa_logs.support.messages import worded
from tests.games import ROOT, opening, save, text_of
from tests.replay.test_problems import CASES

DETAILED = [
    {"type": "game", "players": ["Anna", "Niccolò", "Carla", "Dario"]},
    {
        "type": "score",
        "points": {"Anna": 2, "Niccolò": 1},
        "detail": {"Anna": {"cards": True, "settebello": True}, "Niccolò": {"cards": True}},
    },
]


@pytest.mark.parametrize("events", [*(case[2] for case in CASES), DETAILED])
def test_the_values_give_what_a_replay_says_in_italian_under_other_names(events):
    game = replay_events(events)
    if game.status != "irregular":
        assert game.status == "broken"
        return
    text = text_of(events).replace("Anna", "Zoë").replace("Niccolò", "Ugo")
    with speaking("it"):
        other = replay_events(map(json.loads, text.splitlines()))
        errors = [one for one in game.problems if one.is_error]
        found = [worded(json.loads(json.dumps(one.recipe)), other.players) for one in errors]
    assert found == [one.message for one in other.problems if one.is_error] != []


def test_a_name_that_is_also_a_card_is_renamed_only_as_a_name(run, rows):
    events = opening("7C 3S 4B 10D", "7S")
    events[0]["players"] = ["7S", "Bruno"]
    run("load", save("a.jsonl", events), "--lang", "it")
    run("rename", "7S", "Anna")
    assert rows("select message from problems") == [("Anna lays 7S, which must take 7C",)]
    assert next(read("a.jsonl")).problems[0].message == "7S lays 7S, which must take 7C"


@pytest.mark.parametrize("version", range(1, 8))
def test_the_breaches_of_an_older_archive_get_their_values(version):
    archive = Path("scopa.duckdb")
    fixture = ROOT / "tests" / "released" / f"schema-{version}.duckdb.gz"
    archive.write_bytes(gzip.decompress(fixture.read_bytes()))
    with duckdb.connect(archive) as old:
        keys = [key for (key,) in old.sql("select game_key from _problems").fetchall()]
    with connection.reading(archive) as database, speaking("it"):
        replayed = games.fetch(database, sorted(set(keys)))
        due = sorted(error.message for game in replayed for error in game.errors)
        assert sorted(games.messages(database, keys).values()) == due != []
