"""A replayed game as compact rows. This runs in the workers, so it imports no database."""

import struct
import zlib
from hashlib import blake2b
from itertools import chain
from operator import and_, or_
from typing import Any, NamedTuple

import msgspec

from scopa_logs.game import captures
from scopa_logs.game.cards import COINS, SETTEBELLO, SEVENS
from scopa_logs.game.primiera import primiera_of
from scopa_logs.game.round import Round
from scopa_logs.notation.events import Event
from scopa_logs.notation.record import Record
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.replay.identity import fingerprint
from scopa_logs.replay.problems import BROKEN
from scopa_logs.replay.referee import replay

ROUND_COLUMNS = (
    *("round", "dealer", "length", "counted", "players", "sides", "per_deal", "scoring_plays"),
)
SIDE_COLUMNS = (
    *("round", "side", "dealer", "is_dealer", "cards", "coins", "sevens", "rank", "by_sevens"),
    *("best_1", "best_2", "best_3", "best_4"),
    *("won_cards", "won_coins", "settebello", "won_primiera", "extras", "scope"),
)
# A play's flags.
COULD_SWEEP, COULD_WIN_SETTEBELLO, BREACH = 1, 2, 4
_EMPTY: tuple[object, ...] = (None, "", [], {})


class GameRow(NamedTuple):
    """A row of `_games`, less its key and id."""

    date: str | None
    time: str | None
    event: str | None
    site: str | None
    preset: str
    rules: str
    variant: str
    player_count: int
    side_count: int
    status: str
    finished: bool
    conceded: bool
    rounds: int
    deals: int
    play_count: int
    source: str
    line: int
    named: bool
    digest: str
    stem: str | None
    # A hash of the whole text, which spares most comparisons. Its bytes are free to change.
    wording: str


class Packed(NamedTuple):
    """The numbers are 64-bit integers in the order of the columns above."""

    row: GameRow
    players: list[str]
    # By seat: side, points, won, drew.
    seats: list[tuple[int, int | None, bool | None, bool | None]]
    # Round, ply, line, code, seat, message.
    problems: list[tuple[Any, ...]]
    events: bytes
    rounds: bytes
    sides: bytes
    # For each play: table, card, take, scopa; then the hands; then the flags.
    plays: bytes
    hands: bytes
    flags: bytes


def pack(game: Game) -> Packed | None:
    if game.status == BROKEN:
        return None
    rules, header = game.rules, game.header
    rounds: list[int] = []
    sides: list[int] = []
    plays: list[int] = []
    hands: list[int] = []
    flags = bytearray()
    for played in game.rounds:
        if state := played.state:
            held = played.hands()
            rounds.extend((played.number, played.dealer, len(held), played.count is not None))
            rounds.extend((rules.players, rules.sides, rules.plays_per_deal, rules.scoring_plays))
            plays += chain.from_iterable((p.table, *p.move, p.scopa) for p in state.plays)
            hands += held
            flags += _flags(played, state, held)
            sides += _sides(played, state)
    text = msgspec.json.encode(game.events)
    digest, stem = fingerprint(game)
    row = GameRow(
        date=header.get("date"),
        time=header.get("time"),
        event=header.get("event"),
        site=header.get("site"),
        preset=rules.preset,
        rules=rules.label,
        variant=rules.variant,
        player_count=rules.players,
        side_count=rules.sides,
        status=game.status,
        finished=game.finished,
        conceded=game.conceded,
        rounds=sum(one.points is not None for one in game.rounds),
        deals=rules.plays_per_round // rules.plays_per_deal,
        play_count=len(hands),
        source=game.record.source,
        line=game.record.lines[0],
        named=game.id is not None,
        digest=digest,
        stem=stem,
        wording=blake2b(text, digest_size=8).hexdigest(),
    )
    problems = [
        (p.round, p.ply, p.line, p.code, p.player and game.players.index(p.player) + 1, p.message)
        for p in game.errors
    ]
    numbers = [struct.pack(f"{len(one)}q", *one) for one in (rounds, sides, plays, hands)]
    events = zlib.compress(text, 1)
    return Packed._make([row, game.players, _seats(game), problems, events, *numbers, bytes(flags)])


def unpack(events: bytes, game_id: str | None = None, players: list[str] | None = None) -> Game:
    """The game that `Packed.events` holds, replayed, and under other names if they are given."""
    read = _decoded(events)
    if players and players != read[0]["players"]:
        names = dict(zip(read[0]["players"], players, strict=True))
        read = [_renamed(event, names) for event in read]
    game = replay(Record("archive", read, range(1, len(read) + 1)))
    game.id = game_id
    return game


def say_the_same(one: bytes, other: bytes) -> bool:
    """Whether two games' events differ at most in the order of keys, and in empty values."""

    def said(events: bytes) -> list[Event]:
        return [
            {key: held for key, held in event.items() if held not in _EMPTY or key == "winner"}
            for event in _decoded(events)
        ]

    return said(one) == said(other)


def _decoded(events: bytes) -> list[Event]:
    return msgspec.json.decode(zlib.decompress(events), type=list[Event])


def _renamed(event: Event, names: dict[str, str]) -> Event:
    for key, held in event.items():
        if key == "players":
            event[key] = list(names.values())
        elif key in ("player", "dealer", "winner"):
            event[key] = names.get(held, held)
        elif key in ("hands", "points", "totals"):
            event[key] = {names.get(name, name): theirs for name, theirs in held.items()}
    return event


def _seats(game: Game) -> list[tuple[int, int | None, bool | None, bool | None]]:
    seats = []
    for seat in range(game.rules.players):
        side = game.rules.side_of(seat)
        won = game.winners == (side,) if game.finished else None
        drew = side in game.winners and not won if game.finished else None
        seats.append((side + 1, game.totals[side] if game.totals else None, won, drew))
    return seats


def _flags(played: PlayedRound, state: Round, hands: list[int]) -> bytearray:
    rules, tables = state.rules, [play.table for play in state.plays]
    sweepers = [captures.sweepers(rules, table) for table in tables]
    flags = bytearray(map(bool, map(and_, sweepers, hands)))
    for at, in_reach in enumerate(map(or_, tables, hands)):
        if in_reach & SETTEBELLO and captures.can_win_settebello(rules, hands[at], tables[at]):
            flags[at] |= COULD_WIN_SETTEBELLO
    for at in played.breaches:
        flags[at] = BREACH
    return flags


def _sides(played: PlayedRound, state: Round) -> list[int]:
    numbers: list[int] = []
    rules = state.rules
    for side, (pile, count) in enumerate(
        zip(state.final_piles(), played.count or (), strict=False)
    ):
        numbers += played.number, side + 1, played.dealer + 1, rules.side_of(played.dealer) == side
        numbers += pile.bit_count(), (pile & COINS).bit_count(), (pile & SEVENS).bit_count()
        numbers += primiera_of(rules, pile).rank, rules.primiera == "sevens"
        numbers += *primiera_of(rules, pile).best_by_suit, *count
    return numbers
