"""A game survives shorthand, CSV and the archive with its plays, rules and identity."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from scopa_logs import open_archive, read, write
from scopa_logs.cli.main import main
from scopa_logs.notation.rules_text import rules_for
from scopa_logs.support.text import fold, trim
from tests.games import RULE_SETS, plays_of, result_only, save, simulated, without

AWKWARD = [
    "=1+1",
    "D'Amico",
    "A, B",
    "x # y",
    'say "hi"',
    "draw",
    "(7)",
    "A & B",
    "12",
    "\x1b[31m",
    "'+",
    "-",
]
texts = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=8).map(trim).filter(fold)


@st.composite
def games(draw):
    spec, count = draw(st.sampled_from(RULE_SETS))
    players = draw(st.lists(texts, min_size=count, max_size=count, unique_by=fold))
    header = {"id": draw(st.none() | texts), "event": draw(st.none() | texts), "date": "2026-03-04"}
    events = simulated(spec, players, draw(st.integers(0, 99)), **header)
    cut = draw(st.integers(2, len(events) - 3))
    return draw(
        st.sampled_from(
            [
                events,
                without(events, "deal", "score", "result"),
                events[:cut],
                [
                    *events[: min(cut, 20)],
                    {"type": "result", "winner": players[-1], "conceded": True},
                ],
                [events[0], *[event for event in events if event["type"] == "score"][:2]],
                [
                    events[0],
                    result_only([5, 3, 1, 0, 2, 4][: rules_for(spec, count).sides], players)[1],
                ],
            ]
        )
    )


def essentials(game):
    events = game.events(fill=True)
    movers = [event["player"] for event in events if event["type"] == "play"]
    headings = [events[0].get(key) for key in ("date", "event", "players", "rules")]
    return game.id, game.status, game.totals, game.winners, headings, movers, plays_of(events)


@settings(max_examples=150)
@given(games(), st.sampled_from(["out.scopa", "out.csv", "out.jsonl.gz"]))
def test_a_game_survives_each_format(events, name):
    (before,) = read(save("in.jsonl", events))
    write([before], name)
    (after,) = read(name)
    assert essentials(after) == essentials(before)


@settings(max_examples=15)
@given(games())
def test_a_game_survives_the_archive_whole(events):
    events[-1] = events[-1] | {"note": "a\nnote", "meta": {"clock": [1, {"b": None}]}}
    with tempfile.TemporaryDirectory() as folder:
        archive = open_archive(Path(folder, "a.duckdb"), create=True)
        archive.load(save("in.jsonl", events))
        assert main(["convert", "--db", str(archive.path), "--output", "out.jsonl"]) == 0
        (before,), (after,) = read("in.jsonl"), read("out.jsonl")
        assert (after.id, after.events()) == (before.id, events)
        assert archive.sql("select game_id from games").item() == before.id


def test_convert_says_what_is_lost_and_spares_its_input(run):
    save("in.jsonl", simulated())
    assert "cannot hold hands" in run("convert", "in.jsonl", "-o", "out.csv").err
    assert "cannot hold" not in run("convert", "in.jsonl", "-o", "out.scopa").err
    before = Path("in.jsonl").read_bytes()
    Path("link.jsonl").symlink_to("in.jsonl")
    assert "one of the inputs" in run("convert", ".", "-o", "link.jsonl", code=2).err
    assert Path("in.jsonl").read_bytes() == before


def test_convert_leaves_out_broken_games_and_says_so(run):
    ran = run(
        "convert",
        save("in.jsonl", simulated()[:9] * 2, simulated()[3:5], result_only([1, 2])),
        code=1,
    )
    assert ran.out.count('"type":"game"') == 2
    assert "Left out 1 broken game" in ran.err
