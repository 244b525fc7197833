"""A sitting of `drill`. The archive is open_games only for a moment at a time."""

from pathlib import Path

from scopa_logs.analysis.verdicts import Alternative, Decision
from scopa_logs.cli.prompts import Refused, ask, settled_move, typed_card
from scopa_logs.game.cards import name
from scopa_logs.game.view import View
from scopa_logs.reports.figures import loss_text
from scopa_logs.reports.games import show_view
from scopa_logs.reports.terminal import Screen, text
from scopa_logs.stats.review import Review
from scopa_logs.stats.topics import Drill
from scopa_logs.store import connection, grades
from scopa_logs.store.games import fetch_one
from scopa_logs.support.text import counted


class Sitting:
    def __init__(self, db: Path, player: str, drills: list[Drill]) -> None:
        self.db, self.player, self.drills = db, player, drills
        self.screen = Screen()

    def run(self, count: int, again: bool) -> None:
        screen, waiting = self.screen, [one for one in self.drills if again or not one.solved]
        if not waiting:
            done = f"has solved all {len(self.drills):,}: --again repeats them"
            screen.show(
                f"{self.player} {done if self.drills else 'has no clear mistake to practise on'}."
            )
            return
        screen.note(
            "Type a card (7S) or a capture (7Sx6B+1S); ? for the answer, s to skip, q to stop."
        )
        results = []
        try:
            for number, drill in enumerate(waiting[:count], 1):
                screen.show()
                screen.heading(f"Position {number} of {min(count, len(waiting))}")
                if (solved := self._pose(drill)) is not None:
                    results.append(solved)
        except EOFError:
            pass
        screen.show()
        left = counted(len(waiting) - sum(results), "position")
        screen.show(f"Solved {sum(results)} of {len(results)}. {left} left to practise.")

    def _pose(self, drill: Drill) -> bool | None:
        with connection.reading(self.db) as database:
            review = Review(
                fetch_one(database, drill.key), grades.stored_decisions(database, drill.key)
            )
        game, screen = review.game, self.screen
        decision = next(d for d in review.decisions if (d.round, d.ply) == (drill.round, drill.ply))
        view = list(game.rounds[drill.round - 1].turns())[drill.ply - 1][0]
        score = ", ".join(
            f"{game.side_name(side)} {points}" for side, points in enumerate(view.totals)
        )
        screen.note(
            f"{game.rules.label}; play {drill.ply} of {game.rules.plays_per_round}; {score}"
        )
        show_view(screen, game, view, memory=True)
        while True:
            typed = ask("Your move: ").lower()
            if typed in ("q", "quit"):
                raise EOFError
            if typed in ("s", "skip"):
                return None
            try:
                answer = None if typed == "?" else _answer(view, decision, typed)
                break
            except Refused as refusal:
                screen.show(str(refusal))
        solved = answer is not None and answer.move != decision.played and answer.is_as_good_as_best
        with connection.writing(self.db) as database:
            grades.record_attempt(database, drill.key, decision, solved)
        self._explain(review, decision, answer, solved)
        return solved

    def _explain(
        self, review: Review, decision: Decision, answer: Alternative | None, solved: bool
    ) -> None:
        screen = self.screen
        if answer and solved:
            rank = (
                "the best move" if answer.move == decision.best else f"as good as {decision.best}"
            )
            screen.show(text(f"Right: {answer.move} is {rank}.", "green"))
        elif answer:
            loss = loss_text(answer.loss, answer.loss_se)
            screen.show(text(f"No: {answer.move} loses {loss}. Best is {decision.best}.", "yellow"))
        else:
            screen.show(f"Best is {decision.best}.")
        loss = loss_text(decision.loss, decision.loss_se)
        screen.show(f"In {review.game.id} you played {decision.played}, and lost {loss}.")
        screen.show(review.explanation(decision), 2)


def _answer(view: View, decision: Decision, typed: str) -> Alternative:
    card, take = typed_card(typed, "italian")
    if not card & view.hand:
        raise Refused(f"{name(card)} is not in your hand.")
    move = str(settled_move(view.rules, view.table, card, take))
    for alternative in decision.alternatives:
        if alternative.move == move:
            return alternative
    raise Refused(f"{move} is against the rules.")
