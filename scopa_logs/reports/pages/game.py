"""A game's page: the replay as a list of frames, which `viewer.js` only displays."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from markupsafe import Markup

from scopa_logs.analysis.scale import FLAGGED
from scopa_logs.analysis.verdicts import Decision
from scopa_logs.game.cards import COINS, SETTEBELLO, SEVENS, Cards, name, names
from scopa_logs.game.primiera import primiera_of
from scopa_logs.game.rules import Rules
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.reports import figures
from scopa_logs.reports.games import details_of, outcome_of, play_in_words, title_of
from scopa_logs.reports.pages import charts
from scopa_logs.reports.pages.rendering import render
from scopa_logs.stats.review import Review
from scopa_logs.support.text import format_score, printable

Frame = dict[str, Any]


def game_page(
    review: Review, player_links: Mapping[str, str] | None = None, index: str | None = None
) -> str:
    game = review.game
    decisions = {(one.round, one.ply): one for one in review.decisions}
    frames = [frame for played in game.rounds for frame in _frames(review, played, decisions)]
    sides = [printable(game.side_name(side)) for side in range(game.rules.sides)]
    return render(
        "game.html",
        title=title_of(game),
        details=details_of(game),
        note=game.header.get("note"),
        outcome=outcome_of(game),
        game=game,
        sides=sides,
        frames=frames,
        replay={"players": list(map(printable, game.players)), "sides": sides, "frames": frames},
        flagged=[review.row(decision) for decision in review.remarkable],
        splits=review.splits(),
        chart=_margin_chart(review, sides),
        graded=bool(review.decisions),
        player_links=player_links or {},
        index=index,
    )


def _score(
    piles: Sequence[Cards], scope: Sequence[int], totals: Sequence[int]
) -> list[list[object]]:
    """A row for each side, under the headings in the template."""
    return [
        [
            *(pile.bit_count(), (pile & COINS).bit_count(), "yes" if pile & SETTEBELLO else "–"),
            *((pile & SEVENS).bit_count(), primiera_of(Rules(), pile).total, made, total),
        ]
        for pile, made, total in zip(piles, scope, totals, strict=True)
    ]


def _hands_at(played: PlayedRound, hands: list[Cards], index: int) -> list[Sequence[str | None]]:
    """Every seat's hand before a play. A card that is not known is None."""
    state = played.state
    assert state
    rules = state.rules
    held: list[Sequence[str | None]] = [[]] * rules.players
    for turn in range(index, index + rules.players):
        if turn // rules.plays_per_deal == index // rules.plays_per_deal:
            seat = state.seat_at(turn)
            hand = hands[turn] if turn < len(hands) else played.held[seat]
            held[seat] = names(hand) if hand else [None] * rules.cards_in_hand(turn)
    return held


def _frames(
    review: Review, played: PlayedRound, decisions: Mapping[tuple[int, int], Decision]
) -> Iterator[Frame]:
    game, state, hands = review.game, played.state, played.hands()
    if state is None:
        return
    breaches = {p.ply: p.message for p in game.errors if p.round == played.number}
    for index, (view, move) in enumerate(played.turns()):
        words = play_in_words(game.players[view.seat], move, state.plays[index].scopa)
        decision = decisions.get((played.number, index + 1))
        yield {
            "id": f"r{played.number}p{index + 1}",
            "round": played.number,
            "where": f"Round {played.number}, play {index + 1} of {game.rules.plays_per_round}",
            "seat": view.seat,
            "hands": _hands_at(played, hands, index),
            "table": names(view.table),
            "card": name(move.card),
            "take": names(move.take),
            "move": str(move),
            "words": printable(words),
            "breach": printable(breaches.get(index + 1, "")),
            "verdict": decision and _verdict(review, decision),
            "flagged": bool(decision and decision.grade in FLAGGED) or index + 1 in breaches,
            "score": _score(view.piles, view.scope, view.totals),
        }
    yield _last_frame(game, played)


def _last_frame(game: Game, played: PlayedRound) -> Frame:
    state = played.state
    assert state
    piles, totals, words = state.piles, list(played.totals_before), "The record stops here."
    if played.points:
        piles, words = state.final_piles(), f"The round scores {format_score(played.points)}."
        totals = [
            before + now * (not played.overtime)
            for before, now in zip(totals, played.points, strict=True)
        ]
        if state.table and state.last_taker is not None:
            words += f" What is left goes to {game.side_name(state.last_taker)}, who captured last."
    return {
        "id": f"r{played.number}end",
        "round": played.number,
        "where": f"Round {played.number}, the end",
        "seat": None,
        "hands": [[]] * game.rules.players,
        "table": names(state.table),
        "card": None,
        "take": [],
        "move": "end",
        "words": printable(words),
        "breach": "",
        "verdict": None,
        "flagged": False,
        "score": _score(piles, state.scope, totals),
    }


def _verdict(review: Review, decision: Decision) -> Frame:
    return {
        "grade": decision.grade,
        "loss": figures.loss_text(decision.loss, decision.loss_se)
        if decision.played != decision.best
        else "",
        "exact": decision.exact,
        "reason": printable(review.explanation(decision)),
        "moves": [
            [
                one.move,
                f"{one.value:+z.2f}",
                figures.loss_text(one.loss, one.loss_se) if at else "best",
            ]
            for at, one in enumerate(decision.alternatives)
        ],
    }


def _margin_chart(review: Review, sides: list[str]) -> Markup | None:
    """With two sides one line serves, since one's lead is the other's deficit."""
    rules, rows = review.game.rules, []
    for decision in review.decisions:
        side, lead = review.expected_lead(decision)
        if rules.sides == 2:
            side, lead = 0, -lead if side else lead
        play = (decision.round - 1) * rules.plays_per_round + decision.ply
        rows.append(
            {
                "side": sides[side],
                "play": play,
                "lead": round(lead, 2),
                "flagged": decision.grade in FLAGGED,
            }
        )
    return charts.margin(rows, rules.plays_per_round) if len(rows) > 1 else None
