"""The questions and answers of `drill`."""

from enum import Enum, auto

from scopa_logs.analysis.verdicts import Alternative, Decision
from scopa_logs.cli.dialogues.prompts import Refused, ask, card_from_hand, command_of, settled_move
from scopa_logs.jobs.drill import Exercise, Practice
from scopa_logs.reports.terminal.games import show_view
from scopa_logs.reports.terminal.screen import Screen, text
from scopa_logs.reports.words.figures import loss_text
from scopa_logs.reports.words.reviews import explanation_in
from scopa_logs.stats.listings import Drill
from scopa_logs.support.messages import tr, tr_plural


class _Request(Enum):
    """What may be typed in place of a move."""

    REVEAL = auto()
    SKIP = auto()
    QUIT = auto()


_REQUESTS = {"skip": _Request.SKIP, "quit": _Request.QUIT}
# One who comes from `play` will try these.
_COMMANDS_OF_PLAY = ("help", "hint", "undo", "piles")


class DrillSession:
    def __init__(self, practice: Practice) -> None:
        self._practice = practice
        self._screen = Screen()
        self._attempted = 0
        self._solved = 0

    def run(self, count: int, again: bool) -> None:
        """Pose up to `count` positions. With `again`, also those that were solved before."""
        waiting = [drill for drill in self._practice.drills if again or not drill.solved]
        if not waiting:
            self._screen.show(self._nothing_to_practise())
            return
        self._screen.note(_instructions())
        self._pose_all(waiting[:count])
        score = tr(
            "Solved {solved} of {attempted}.", solved=self._solved, attempted=self._attempted
        )
        left = tr_plural(
            "{count:,} position left to practise.",
            "{count:,} positions left to practise.",
            len(waiting) - self._solved,
        )
        self._screen.show()
        self._screen.show(" ".join([score, left]))

    def _nothing_to_practise(self) -> str:
        player, drills = self._practice.player, self._practice.drills
        if not drills:
            return tr("{player} has no clear mistake to practise on.", player=player)
        return tr(
            "{player} has solved all {count:,}: --again repeats them.",
            player=player,
            count=len(drills),
        )

    def _pose_all(self, drills: list[Drill]) -> None:
        for number, drill in enumerate(drills, 1):
            self._screen.show()
            self._screen.heading(
                tr("Position {number} of {count}", number=number, count=len(drills))
            )
            exercise = self._practice.exercise(drill)
            self._show_position(exercise)
            match self._ask_for_move(exercise):
                case _Request.QUIT:
                    return
                case _Request.SKIP:
                    continue
                case _Request.REVEAL:
                    self._mark(exercise, answer=None)
                case Alternative() as answer:
                    self._mark(exercise, answer)

    def _show_position(self, exercise: Exercise) -> None:
        game, view = exercise.review.game, exercise.view
        totals = [f"{game.side_name(side)} {points}" for side, points in enumerate(view.totals)]
        self._screen.note(
            tr(
                "{rules}; play {ply} of {plays}; {score}",
                rules=game.rules.label,
                ply=exercise.decision.ply,
                plays=game.rules.plays_per_round,
                score=", ".join(totals),
            )
        )
        show_view(self._screen, game, view, memory=True)

    def _ask_for_move(self, exercise: Exercise) -> Alternative | _Request:
        """Ask until the reply is a legal move or a request."""
        while True:
            try:
                typed = ask(tr("Your move: ")).lower()
                if typed == "?":
                    return _Request.REVEAL
                return _REQUESTS.get(command_of(typed) or "") or _read_move(exercise, typed)
            except Refused as refusal:
                self._screen.show(str(refusal))
            except EOFError:
                return _Request.QUIT

    def _mark(self, exercise: Exercise, answer: Alternative | None) -> None:
        """Record the answer, say how good it is, and explain the mistake of the game."""
        screen, review, decision = self._screen, exercise.review, exercise.decision
        solved = self._practice.attempt(exercise, answer)
        self._attempted += 1
        if answer is None:
            screen.show(tr("Best is {best}.", best=decision.best))
        elif solved:
            self._solved += 1
            screen.show(text(_right_answer(answer, decision), "green"))
        else:
            screen.show(text(_wrong_answer(answer, decision), "yellow"))
        screen.show(
            tr(
                "In {game} you played {played}, and lost {loss}.",
                game=review.game.id,
                played=decision.played,
                loss=loss_text(decision.loss, decision.loss_se),
            )
        )
        screen.show(explanation_in(review, decision), 2)


def _instructions() -> str:
    return tr("Type a card (7S) or a capture (7Sx6B+1S); ? for the answer, s to skip, q to stop.")


def _read_move(exercise: Exercise, typed: str) -> Alternative:
    if command_of(typed) in _COMMANDS_OF_PLAY:
        raise Refused(_instructions())
    view = exercise.view
    entry = card_from_hand(typed, view.hand)
    move = str(settled_move(view.rules, view.table, entry.card, entry.take))
    for alternative in exercise.decision.alternatives:
        if alternative.move == move:
            return alternative
    raise Refused(tr("{move} is against the rules.", move=move))


def _right_answer(answer: Alternative, decision: Decision) -> str:
    if answer.move == decision.best:
        return tr("Right: {move} is the best move.", move=answer.move)
    return tr("Right: {move} is as good as {best}.", move=answer.move, best=decision.best)


def _wrong_answer(answer: Alternative, decision: Decision) -> str:
    return tr(
        "No: {move} loses {loss}. Best is {best}.",
        move=answer.move,
        loss=loss_text(answer.loss, answer.loss_se),
        best=decision.best,
    )
