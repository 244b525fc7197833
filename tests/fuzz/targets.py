"""What must hold for any bytes. atheris and the property tests share these."""

import tempfile
from contextlib import suppress
from pathlib import Path

from scopa_logs.game.cards import NAMES
from scopa_logs.jobs.read import all_games
from scopa_logs.notation.cards.spellings import read_card, split_cards
from scopa_logs.notation.events import DECKS
from scopa_logs.notation.formats import WRITABLE
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.sources import find_sources
from scopa_logs.notation.problems import Unreadable
from scopa_logs.replay.game import events_for
from scopa_logs.replay.identity import fingerprint
from scopa_logs.replay.tally import Tally
from scopa_logs.reports.terminal.verdict import problem_text
from scopa_logs.store.packing import pack
from scopa_logs.store.rows import replay_stored
from tests.bga import TOKEN

_FOLDER = tempfile.TemporaryDirectory()


def cards(data):
    for written in split_cards(data.decode(errors="replace")):
        for deck in (*DECKS, None):
            with suppress(Unreadable):
                assert read_card(written, deck) in NAMES


def _read(name, data):
    """The games of a file, and all of its problems."""
    path = Path(_FOLDER.name, name)
    path.write_bytes(data)
    problems = []
    with find_sources([path]) as sources:
        games = list(all_games(sources, ReadOptions(), Tally(), problems.append))
    return games, problems + [problem for game in games for problem in game.problems]


def _file(name, data, format_name, written_as=None):
    """Reading gives games or problems. A game that is not broken can be stored, and comes back
    the same when it is written out."""
    format = WRITABLE[format_name]
    games, problems = _read(name, data)
    for problem in problems:
        problem_text(problem).encode()
    for game in games:
        if packed := pack(game):
            # The tables that a log shows are checked, but not kept.
            if any(error.code == "wrong-table" for error in game.errors):
                continue
            assert replay_stored(packed.events).status == game.status
            written = format.write(events_for(game, format, fill=True), 1)
            (again,), _ = _read(written_as or name, format.preamble + written)
            loses_detail = any("detail" in lost for lost in format.cannot_hold(game.events))
            assert again.status == game.status or loses_detail, written
            assert (fingerprint(again), again.players) == (fingerprint(game), game.players), written


def events(data):
    _file("fuzz.jsonl", data, "jsonl")


def shorthand(data):
    _file("fuzz.scopa", data, "shorthand")


def sheets(data):
    _file("fuzz.csv", data, "csv")


def site_log(data):
    """It is written out in the notation. Nothing around a page's log is ever quoted."""
    name = "fuzz.html" if data.startswith(b"<") else "fuzz.json"
    _file(name, data, "jsonl", written_as="fuzz.jsonl")
    if name == "fuzz.html":
        _, problems = _read(name, b"<html>" + TOKEN.encode() + data)
        assert not any(TOKEN in problem_text(problem) for problem in problems)


TARGETS = {target.__name__: target for target in (cards, events, shorthand, sheets, site_log)}
