"""Hints and reviews in the terminal."""

from collections.abc import Sequence

import polars as pl

from scopa_logs.analysis.scale import FLAGGED
from scopa_logs.analysis.verdicts import Decision, Hint
from scopa_logs.replay.game import Game
from scopa_logs.reports import figures
from scopa_logs.reports.games import GRADE_STYLES, outcome_of, show_cards, show_heading, show_view
from scopa_logs.reports.terminal import Screen, text
from scopa_logs.stats.review import Review


def hints_frame(hints: Sequence[Hint]) -> pl.DataFrame:
    frame = pl.DataFrame(
        [hint._asdict() for hint in hints], schema_overrides={"take": pl.List(pl.String)}
    )
    return frame.drop("move")


def show_hints(screen: Screen, game: Game, hints: Sequence[Hint]) -> None:
    view = game.to_move()
    assert view
    screen.heading(f"{game.id}: {hints[0].player} to play")
    show_view(screen, game, view)
    rows = [
        (
            hint.move,
            f"{hint.value:+z.2f}",
            figures.loss_text(hint.loss, hint.loss_se) if at else "best",
        )
        for at, hint in enumerate(hints)
    ]
    margin = "exact margin" if hints[0].exact else "expected margin"
    screen.table(["move", margin, "behind by"], rows, [1, 2])
    screen.show()


def show_decision(screen: Screen, review: Review, decision: Decision) -> None:
    hand, table = review.position(decision)
    where = f"Round {decision.round}, play {decision.ply}: {review.player(decision)}, "
    grade = text(decision.grade, GRADE_STYLES.get(decision.grade, ""))
    screen.show(text(where, "bold") + grade + text(f" ({decision.reason})"))
    show_cards(screen, "table", table)
    show_cards(screen, "hand", hand)
    loss = figures.loss_text(decision.loss, decision.loss_se) + " (exact)" * decision.exact
    show_cards(screen, "played", [f"{decision.played}; {decision.best} is better by {loss}"])
    screen.show(review.explanation(decision), 2)
    screen.show()


def show_review(screen: Screen, review: Review, player: str | None = None) -> None:
    game = review.game
    show_heading(screen, game)
    flagged = [one for one in review.remarkable if player in (None, review.player(one))]
    for decision in flagged:
        show_decision(screen, review, decision)
    if not flagged:
        screen.show("No move is flagged." if review.decisions else "It has no moves to grade.")
        screen.show()
    screen.heading(outcome_of(game))
    if splits := review.splits():
        headings = ["", "inaccuracies", "mistakes", "blunders", "lost", "margin", "skill", "luck"]
        rows = [
            [
                s.side,
                *(str(s.grades[grade]) for grade in FLAGGED),
                f"{s.points_lost:.1f}",
                *(f"{part:+z.1f}" for part in (s.margin, s.skill, s.luck)),
            ]
            for s in splits
        ]
        screen.table(headings, rows, range(1, len(headings)))
        screen.note("Lost: points given up against the best play. The margin is skill plus luck:")
        screen.note("skill is what the others lost less one's own loss, and luck is the cards.")
