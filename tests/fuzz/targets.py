"""What must hold for any bytes. atheris and the property tests share these."""

import tempfile
from contextlib import suppress
from pathlib import Path

from scopa_logs.game.cards import NAMES
from scopa_logs.notation import writing
from scopa_logs.notation.record import ReadOptions, Unreadable
from scopa_logs.notation.sources import found
from scopa_logs.notation.spellings import DECKS, read_card, split_cards
from scopa_logs.replay.completion import events_for
from scopa_logs.replay.identity import fingerprint
from scopa_logs.replay.survey import Tally, each_game
from scopa_logs.reports.verdict import problem_text
from scopa_logs.store.packing import pack, unpack

_FOLDER = tempfile.TemporaryDirectory()


def cards(data):
    for written in split_cards(data.decode(errors="replace")):
        for deck in (*DECKS, None):
            with suppress(Unreadable):
                assert read_card(written, deck) in NAMES


def _read(name, data):
    path = Path(_FOLDER.name, name)
    path.write_bytes(data)
    with found([path]) as sources:
        return list(each_game(sources, ReadOptions(), Tally()))


def _file(name, data, form):
    """Reading gives games or problems. A game that is not broken can be stored, and comes back
    the same when it is written out."""
    for game, problems in _read(name, data):
        assert game or problems
        for problem in problems:
            problem_text(problem).encode()
        if game and (packed := pack(game)):
            assert unpack(packed.events).status == game.status
            written = writing.write_game(form, events_for(game, form, fill=True), 1)
            ((again, _),) = _read(name, writing.opening(form) + written)
            assert again.status == game.status, written
            assert (fingerprint(again), again.players) == (fingerprint(game), game.players), written


def events(data):
    _file("fuzz.jsonl", data, "jsonl")


def shorthand(data):
    _file("fuzz.scopa", data, "shorthand")


def sheets(data):
    _file("fuzz.csv", data, "csv")


TARGETS = {target.__name__: target for target in (cards, events, shorthand, sheets)}
