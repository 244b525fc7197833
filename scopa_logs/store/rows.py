"""The rows that a game gives the archive's tables. A field is named as its column.

`_records` keeps a game's events as one JSON array, compressed with zlib.

Seats, sides and rounds count from 1 unless a remark says otherwise. `packing.py` fills these, and
`writer.py` adds what only the archive knows, such as the `game_key`.
"""

import datetime
import json
import zlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from pydantic_core import from_json, to_json

from scopa_logs.notation.events import (
    KEYS_BY_NAME,
    KEYS_OF_A_NAME,
    Event,
    split_header,
    validate_event,
)
from scopa_logs.notation.record import Record, RecordedPlay
from scopa_logs.replay.game import Game
from scopa_logs.replay.identity import Occasion
from scopa_logs.replay.referee import replay
from scopa_logs.support.language import in_english
from scopa_logs.support.messages import worded

_EMPTY_VALUES: tuple[object, ...] = (None, "", [], {})


class GameRow(NamedTuple):
    """Of `_games`."""

    date: str | None
    time: str | None
    event: str | None
    stage: str | None
    site: str | None
    preset: str
    rules: str
    variant: str
    player_count: int
    side_count: int
    # 1, or -1 where the lowest total wins.
    direction: int
    status: str
    finished: bool
    conceded: bool
    walkover: bool
    # Finished rounds.
    rounds: int
    deals_per_round: int
    play_count: int
    source: str
    line: int
    # The id and the names as the record gives them. The archive's may differ.
    given_id: str | None
    written_players: list[str]
    # Whether `play` dealt it.
    practice: bool
    # The two hashes of `replay.identity.Fingerprint`.
    digest: str
    prefix_hash: str | None
    # A hash of the whole record, which spares most comparisons. Its bytes are free to change.
    record_hash: str


# The columns of `_games` whose released names differ from their fields'.
GAME_COLUMN_NAMES = {
    "deals_per_round": "deals",
    "prefix_hash": "stem",
    "record_hash": "wording",
}


class Placement(NamedTuple):
    """Of `_games`: where a game stands, which changes with its file."""

    source: str
    line: int
    # The path of the file that puts it in order, and its place among that file's of the same date.
    home: str
    place: int
    # For a game without a time, the latest time that stands before it there.
    after_time: datetime.time | None = None


class GameInfo(NamedTuple):
    """Of the view `_game_info`: enough to tell a game from others, and to name it to a person.

    `load` has one for each game of a file too. Its `key` and `id` are set once it is to be stored.
    """

    # These nine are as in `GameRow`.
    given_id: str | None
    written_players: Sequence[str]
    digest: str
    prefix_hash: str | None
    record_hash: str
    finished: bool
    date: str | None
    event: str | None
    stage: str | None
    occasion: Occasion
    is_irregular: bool
    # By side. None where only the winner is known.
    points: Sequence[int | None]
    # The side that won, if one did.
    winner: int | None
    placement: Placement
    # Under the archive's names.
    players: Sequence[str]
    key: int = 0
    id: str = ""
    is_removed: bool = False
    # Where its rows wait during a load. None if the archive has them.
    spool_offset: int | None = None
    # As in `Record`. None for a stored game.
    stage_label: str | None = None

    @property
    def is_bare(self) -> bool:
        """Whether an equal game may be a coincidence, as with two results of 11-7."""
        return self.given_id is None and self.prefix_hash is None


class SeatRow(NamedTuple):
    """Of `_seats`, less the player's name."""

    seat: int
    side: int
    points: int | None
    won: bool | None
    drew: bool | None


class ProblemRow(NamedTuple):
    """Of `_problems`."""

    round: int | None
    ply: int | None
    line: int | None
    code: str
    seat: int | None
    # In English.
    message: str
    # The same as JSON, from which it can be worded anew. See `support/messages.py`.
    recipe: str


class SideRow(NamedTuple):
    """Of `_round_sides`: one side in a finished round."""

    round: int
    side: int
    dealer: int
    is_dealer: bool
    cards: int
    coins: int
    sevens: int
    suits: int
    primiera_sum: int
    won_cards: bool
    won_coins: bool
    settebello: bool
    won_primiera: bool
    extras: int
    scope: int
    points: int
    # Against the other sides of the round.
    others_scope: int
    others_points: int
    most_other_scope: int
    # The best of their scores, which is the least where the lowest total wins.
    most_other_points: int
    primiera_margin: int
    primiera_outcome: str
    primiera_decider: str | None


class SheetSideRow(NamedTuple):
    """Of `_sheet_sides`: one side in a round from a scoresheet."""

    round: int
    side: int
    # None unless the record names the dealer.
    is_dealer: bool | None
    won_cards: bool
    won_coins: bool
    settebello: bool
    won_primiera: bool
    extras: int
    scope: int
    points: int
    # Against the other sides of the round.
    others_scope: int
    others_points: int
    most_other_scope: int
    # The best of their scores, which is the least where the lowest total wins.
    most_other_points: int
    primiera_outcome: str


class ExtraRow(NamedTuple):
    """Of `_extras`: an extra award that a side scored for in a finished round."""

    round: int
    side: int
    award: str
    points: int


class RoundFacts(NamedTuple):
    """What a round's plays have in common. `writer.py` makes columns of `_plays` from it."""

    round: int
    # From 0.
    dealer_index: int
    play_count: int
    # Whether the round was finished, and so counts in the statistics.
    counted: bool
    # As in `Rules`.
    players: int
    sides: int
    plays_per_deal: int
    plays_that_can_scopa: int


class PlayColumns(NamedTuple):
    """A game's plays, for `_plays`. They are so many that they go by column, and not by row."""

    # Sets of cards, as 64-bit integers. The hand and the table are as they were before the play.
    card: bytes
    take: bytes
    hand: bytes
    on_table: bytes
    # A byte for each play: 1 for yes and 0 for no.
    scopa: bytes
    breach: bytes
    could_sweep: bytes
    could_win_settebello: bytes


class _StoredPlay(msgspec.Struct, tag_field="type", tag="play", omit_defaults=True, gc=False):
    """Writes what `Play.event` holds, in a fraction of the time."""

    player: str | None = None
    card: str | None = None
    take: tuple[str, ...] | None = None
    scopa: bool | None = None
    note: str | None = None
    meta: Mapping[str, object] | None = None


def encode(game: Game) -> bytes:
    """The events of a game that is not broken."""
    events: list[object] = [
        _StoredPlay(one.player, one.card, one.take, one.scopa, one.note, one.meta)
        if type(one) is RecordedPlay
        else one
        for one in game.record.entries
    ]
    for position, event in game.resolved_events.items():
        events[position] = event
    return msgspec.json.encode(events)


def compress(events_json: bytes) -> bytes:
    return zlib.compress(events_json, level=1)


def with_id(stored: bytes, game_id: str) -> bytes:
    header, *rest = from_json(zlib.decompress(stored))
    return compress(to_json([header | {"id": game_id}, *rest]))


def replay_stored(
    stored: bytes, game_id: str | None = None, players: list[str] | None = None
) -> Game:
    """The stored game, replayed. `players` gives its seats other names."""
    game = replay(Record.of_events(_decode(stored, players), "archive"))
    game.id = game_id
    return game


def english_message(recipe: str, players: Sequence[str]) -> str:
    with in_english():
        return worded(json.loads(recipe), players)


def say_the_same(one: bytes, other: bytes, players: list[str]) -> bool:
    """Whether two stored games differ at most in their ids, the order of keys and empty values.

    Both are read under the names of these `players`.
    """
    return _what_it_says(one, players) == _what_it_says(other, players)


def only_adds_to_header(old: bytes, new: bytes, players: list[str]) -> bool:
    """Whether the new record says the same, but for keys that the old one's header lacks."""
    old_header, *old_rest = _what_it_says(old, players)
    new_header, *new_rest = _what_it_says(new, players)
    return old_rest == new_rest and old_header.items() <= new_header.items()


def _decode(stored: bytes, players: list[str] | None) -> list[Event]:
    events = [validate_event(fields) for fields in from_json(zlib.decompress(stored))]
    header, _ = split_header(events)
    if players and players != header["players"]:
        new_names = dict(zip(header["players"], players, strict=True))
        return [_renamed(event, new_names) for event in events]
    return events


def _what_it_says(stored: bytes, players: list[str]) -> list[dict[str, object]]:
    return [_without_empty_values(event) for event in _decode(stored, players)]


def _without_empty_values(event: Event) -> dict[str, object]:
    # A null winner says something: the game was drawn.
    said: dict[str, object] = {
        key: value for key, value in event.items() if value not in _EMPTY_VALUES or key == "winner"
    }
    if event["type"] == "game":
        said.pop("id", None)
    if event["type"] == "score" and "detail" in said:
        # A nought says what leaving the key out says.
        said["detail"] = {
            (name, key, value)
            for name, theirs in event["detail"].items()
            for key, value in theirs.items()
            if value
        }
    return said


def _renamed(event: Event, new_names: Mapping[str, str]) -> Event:
    fields: dict[str, object] = dict(event)
    for key, value in event.items():
        if key == "players":
            fields[key] = list(new_names.values())
        elif key in KEYS_OF_A_NAME and isinstance(value, str):
            fields[key] = new_names.get(value, value)
        elif key in KEYS_BY_NAME and isinstance(value, dict):
            fields[key] = {new_names.get(name, name): theirs for name, theirs in value.items()}
    return validate_event(fields)
