"""From a replayed game to its rows. This runs in the workers, so it imports no database."""

import json
from array import array
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from operator import and_, or_
from typing import NamedTuple

from scopa_logs.game import primiera
from scopa_logs.game.captures import can_win_settebello, sweepers_of_each
from scopa_logs.game.cards import COINS, SETTEBELLO, SEVENS, Cards, Move
from scopa_logs.game.rules import Rules
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.replay.identity import fingerprint
from scopa_logs.replay.problems import BROKEN, Problem
from scopa_logs.store.rows import (
    ExtraRow,
    GameRow,
    PlayColumns,
    ProblemRow,
    RoundFacts,
    SeatRow,
    SheetSideRow,
    SideRow,
    compress,
    encode,
    english_message,
)


class Packed(NamedTuple):
    """All that the archive keeps of a game."""

    row: GameRow
    seats: list[SeatRow]
    problems: list[ProblemRow]
    sides: list[SideRow]
    sheet_sides: list[SheetSideRow]
    extras: list[ExtraRow]
    rounds: list[RoundFacts]
    plays: PlayColumns
    # As `rows.py` reads them.
    events: bytes
    # As in `Record`. It is not stored.
    stage_label: str | None


def pack(game: Game) -> Packed | None:
    """None for a broken game, which is not stored."""
    if game.status == BROKEN:
        return None
    events_json = encode(game)
    plays = _play_columns(game)
    return Packed(
        row=_game_row(game, len(plays.scopa), events_json),
        seats=[_seat_row(game, seat) for seat in range(game.rules.players)],
        problems=[_problem_row(game, error) for error in game.errors],
        sides=[row for played in game.rounds for row in _side_rows(played)],
        sheet_sides=[row for played in game.rounds for row in _sheet_side_rows(game, played)],
        extras=list(_extra_rows(game)),
        rounds=list(_round_facts(game)),
        plays=plays,
        events=compress(events_json),
        stage_label=game.record.stage_label,
    )


def _game_row(game: Game, play_count: int, events_json: bytes) -> GameRow:
    rules, header, hashes = game.rules, game.header, fingerprint(game)
    return GameRow(
        date=header.get("date"),
        time=header.get("time"),
        event=header.get("event"),
        stage=header.get("stage"),
        site=header.get("site"),
        preset=rules.preset,
        rules=rules.label,
        variant=rules.variant,
        player_count=rules.players,
        side_count=rules.sides,
        direction=-1 if rules.lowest_wins else 1,
        status=game.status,
        finished=game.finished,
        conceded=game.conceded,
        walkover=game.walkover,
        rounds=sum(played.is_over for played in game.rounds),
        deals_per_round=rules.plays_per_round // rules.plays_per_deal,
        play_count=play_count,
        source=game.record.source,
        line=game.record.line(0),
        given_id=game.id,
        written_players=game.players,
        practice=_is_from_play(game),
        digest=hashes.digest,
        prefix_hash=hashes.prefix_hash,
        record_hash=blake2b(events_json, digest_size=8).hexdigest(),
    )


def _is_from_play(game: Game) -> bool:
    match game.header.get("meta"):
        case {"play": {"bots": _}}:
            return True
    return False


def _seat_row(game: Game, seat: int) -> SeatRow:
    side = game.rules.side_of(seat)
    won = drew = None
    if game.finished:
        won = game.winners == (side,)
        drew = side in game.winners and not won
    points = game.totals[side] if game.totals else None
    return SeatRow(seat=seat + 1, side=side + 1, points=points, won=won, drew=drew)


def _problem_row(game: Game, error: Problem) -> ProblemRow:
    recipe = json.dumps(error.recipe)
    return ProblemRow(
        round=error.round,
        ply=error.ply,
        line=error.line,
        code=error.code,
        seat=game.players.index(error.player) + 1 if error.player else None,
        message=english_message(recipe, game.players),
        recipe=recipe,
    )


def _side_rows(played: PlayedRound) -> Iterator[SideRow]:
    state, breakdown, points = played.state, played.breakdown, played.points
    if not (state and breakdown and points):
        return
    rules, piles = state.rules, state.final_piles()
    primieras = [primiera.primiera_of(rules, pile) for pile in piles]
    for side, pile in enumerate(piles):
        own, rival = primieras[side], primiera.strongest(primieras[:side] + primieras[side + 1 :])
        others_scope = state.scope[:side] + state.scope[side + 1 :]
        others_points = points[:side] + points[side + 1 :]
        awarded = breakdown[side]
        yield SideRow(
            round=played.number,
            side=side + 1,
            dealer=played.dealer + 1,
            is_dealer=rules.side_of(played.dealer) == side,
            cards=pile.bit_count(),
            coins=(pile & COINS).bit_count(),
            sevens=(pile & SEVENS).bit_count(),
            suits=own.suits,
            primiera_sum=own.total,
            won_cards=awarded["cards"] > 0,
            won_coins=awarded["coins"] > 0,
            settebello=awarded["settebello"] > 0,
            won_primiera=awarded["primiera"] > 0,
            extras=awarded.in_category("extras") if rules.extras else 0,
            scope=awarded["scope"],
            points=points[side],
            others_scope=sum(others_scope),
            others_points=sum(others_points),
            most_other_scope=max(others_scope),
            most_other_points=_best(rules, others_points),
            primiera_margin=own.total - rival.total,
            primiera_outcome=str(primiera.outcome(rules, own, rival)),
            primiera_decider=str(primiera.decider(rules, own, rival))
            if awarded["primiera"]
            else None,
        )


def _sheet_side_rows(game: Game, played: PlayedRound) -> Iterator[SheetSideRow]:
    if not played.is_from_scoresheet:
        return
    breakdown = played.breakdown or []
    for side, awarded in enumerate(breakdown):
        others = breakdown[:side] + breakdown[side + 1 :]
        # A scoresheet does not tell a forfeit from a loss.
        if awarded["primiera"]:
            outcome = primiera.PrimieraOutcome.WON
        elif any(other["primiera"] for other in others):
            outcome = primiera.PrimieraOutcome.LOST
        else:
            outcome = primiera.PrimieraOutcome.TIED
        yield SheetSideRow(
            round=played.number,
            side=side + 1,
            is_dealer=game.rules.side_of(played.dealer) == side if played.dealer_is_named else None,
            won_cards=awarded["cards"] > 0,
            won_coins=awarded["coins"] > 0,
            settebello=awarded["settebello"] > 0,
            won_primiera=awarded["primiera"] > 0,
            extras=awarded.in_category("extras"),
            scope=awarded["scope"],
            points=awarded.total(),
            others_scope=sum(other["scope"] for other in others),
            others_points=sum(other.total() for other in others),
            most_other_scope=max(other["scope"] for other in others),
            most_other_points=_best(game.rules, [other.total() for other in others]),
            primiera_outcome=str(outcome),
        )


def _best(rules: Rules, points: Sequence[int]) -> int:
    return min(points) if rules.lowest_wins else max(points)


def _extra_rows(game: Game) -> Iterator[ExtraRow]:
    for award in sorted(game.rules.extras):
        for played in game.rounds:
            for side, awarded in enumerate(played.breakdown or []):
                if awarded[award]:
                    yield ExtraRow(played.number, side + 1, award, awarded[award])


def _round_facts(game: Game) -> Iterator[RoundFacts]:
    rules = game.rules
    for played in game.rounds:
        if played.state:
            yield RoundFacts(
                round=played.number,
                dealer_index=played.dealer,
                play_count=len(played.state.moves),
                counted=played.breakdown is not None,
                players=rules.players,
                sides=rules.sides,
                plays_per_deal=rules.plays_per_deal,
                plays_that_can_scopa=rules.plays_that_can_scopa,
            )


def _play_columns(game: Game) -> PlayColumns:
    rules = game.rules
    moves: list[Move] = []
    tables: list[Cards] = []
    hands: list[Cards] = []
    scope: list[int] = []
    breaches: list[int] = []
    for played in game.rounds:
        if state := played.state:
            scope += [len(moves) + index for index in state.scopa_moves]
            breaches += [len(moves) + index for index in played.illegal_play_indexes]
            moves += state.moves
            tables += state.tables
            hands += played.hands()
    could_win_settebello = [
        index
        for index, in_play in enumerate(map(or_, hands, tables))
        if in_play & SETTEBELLO and can_win_settebello(rules, hands[index], tables[index])
    ]
    return PlayColumns(
        card=array("q", [move.card for move in moves]).tobytes(),
        take=array("q", [move.take for move in moves]).tobytes(),
        hand=array("q", hands).tobytes(),
        on_table=array("q", tables).tobytes(),
        scopa=_flags(scope, len(moves)),
        breach=_flags(breaches, len(moves)),
        could_sweep=bytes(map(bool, map(and_, hands, sweepers_of_each(rules, tables)))),
        could_win_settebello=_flags(could_win_settebello, len(moves)),
    )


def _flags(indexes: Iterable[int], length: int) -> bytes:
    """A column with 1 at these indexes, and 0 elsewhere."""
    column = bytearray(length)
    for index in indexes:
        column[index] = 1
    return bytes(column)
