"""The questions and answers of `drill`."""

from scopa_logs.analysis.verdicts import Alternative, Decision
from scopa_logs.cli.dialogues.conversation import Conversation, Quit, Undo
from scopa_logs.cli.dialogues.turn import TURN_COMMANDS, NoMove, Turn
from scopa_logs.jobs.drill import Exercise, Practice
from scopa_logs.reports.terminal.games import goal_of, show_view
from scopa_logs.reports.terminal.hints import show_hint_at_prompt
from scopa_logs.reports.terminal.screen import text
from scopa_logs.reports.words.figures import loss_text
from scopa_logs.reports.words.games import named_score
from scopa_logs.reports.words.labels import key_words
from scopa_logs.reports.words.notes import grading_note
from scopa_logs.reports.words.reviews import explanation_in
from scopa_logs.stats.listings import Drill
from scopa_logs.support.messages import or_list, tr, tr_noop, tr_plural

_COMMANDS = {
    **TURN_COMMANDS,
    tr_noop("concede"): tr_noop("give up this position, and see the answer"),
    tr_noop("skip"): tr_noop("go on to the next position, without the answer"),
    tr_noop("quit"): tr_noop("stop; your answers are saved"),
}


class DrillSession(Conversation):
    commands = _COMMANDS

    def __init__(self, practice: Practice) -> None:
        super().__init__()
        self._practice = practice
        self._attempted = 0
        self._solved = 0

    def run(self, count: int, again: bool) -> None:
        """Pose up to `count` positions. With `again`, also those that were solved before."""
        waiting = [drill for drill in self._practice.drills if again or not drill.solved]
        if not waiting:
            for sentence in _why_there_is_nothing(self._practice):
                self.screen.show(sentence)
            return
        self.screen.note(
            tr("Type a card to play it, concede for the answer, or help for the rest.")
        )
        try:
            self._pose_all(waiting[:count])
        except Quit:
            pass
        except EOFError:
            self.screen.show()
        score = tr(
            "Solved {solved} of {attempted}.", solved=self._solved, attempted=self._attempted
        )
        left = tr_plural(
            "{count:,} position left to practise.",
            "{count:,} positions left to practise.",
            len(waiting) - self._solved,
        )
        self.screen.show()
        self.screen.show(" ".join([score, left]))

    def _pose_all(self, drills: list[Drill]) -> None:
        for number, drill in enumerate(drills, 1):
            self.screen.show()
            self.screen.heading(
                tr("Position {number} of {count}", number=number, count=len(drills))
            )
            self._pose(self._practice.exercise(drill))

    def _pose(self, exercise: Exercise) -> None:
        self._show_position(exercise)
        had_hint = False

        def give_hint(*, whole: bool) -> None:
            nonlocal had_hint
            had_hint = True
            show_hint_at_prompt(self.screen, exercise.view.rules, exercise.hints(), whole)

        turn = Turn(self, exercise.review.game, exercise.view, give_hint, ["concede", "skip"])
        try:
            answer = exercise.alternative(self._move_of(turn))
        except NoMove as left:
            if left.command == "concede":
                self._mark(exercise, None, had_hint)
        else:
            self._mark(exercise, answer, had_hint)

    def _move_of(self, turn: Turn) -> str:
        while True:
            try:
                return str(turn.ask_for_move())
            except Undo:
                self.refuse(tr("An answer cannot be taken back. A missed position comes again."))

    def _show_position(self, exercise: Exercise) -> None:
        game, view, decision = exercise.review.game, exercise.view, exercise.decision
        self.screen.note(
            tr(
                "{rules}; round {round}, play {ply} of {plays}",
                rules=game.rules.label,
                round=decision.round,
                ply=decision.ply,
                plays=game.rules.plays_per_round,
            )
        )
        # Near the end of a game, the best move depends on both.
        score = tr("Score: {score}", score=named_score(game, view.totals))
        self.screen.show(f"{score}. {goal_of(game.rules)}")
        show_view(self.screen, game, view, memory=True)

    def _mark(self, exercise: Exercise, answer: Alternative | None, had_hint: bool) -> None:
        """Record the answer, say how good it is, and explain the mistake of the game."""
        screen, decision = self.screen, exercise.decision
        solved = answer is not None and exercise.is_right(answer) and not had_hint
        self._practice.attempt(exercise, solved)
        self._attempted += 1
        if solved:
            self._solved += 1
        if answer is None:
            screen.show(tr("Best is {best}.", best=decision.best))
        elif exercise.is_right(answer):
            screen.show(text(_right_answer(answer, decision), "green"))
            if had_hint:
                screen.note(tr("You had a hint, so this does not count as solved."))
        else:
            screen.show(text(_wrong_answer(answer, exercise), "yellow"))
        screen.show(_mistake_of_the_game(exercise))
        screen.show(explanation_in(exercise.review, decision), 2)
        if decision.reason:
            title = key_words("reason", decision.reason)
            screen.note(tr("Habit: {title} ({code})", title=title, code=decision.reason))


def _why_there_is_nothing(practice: Practice) -> list[str]:
    player = practice.player
    if practice.drills:
        return [
            tr(
                "{player} has solved all {count:,}: --again repeats them.",
                player=player,
                count=len(practice.drills),
            )
        ]
    if practice.positions_by_habit:
        others = [f"{code} ({count})" for code, count in practice.positions_by_habit.items()]
        sentences = [
            tr(
                "{player} has no clear mistake of the habit {habits} in these games.",
                player=player,
                habits=or_list(practice.habits),
            ),
            tr("Habits that have positions: {habits}.", habits=", ".join(others)),
        ]
        note = grading_note(practice.progress)
        return [*sentences, note] if note else sentences
    if practice.progress.games:
        return [
            tr_plural(
                "{player} has no clear mistake to practise on in {count:,} graded game.",
                "{player} has no clear mistake to practise on in {count:,} graded games.",
                practice.progress.games,
                player=player,
            )
        ]
    if practice.is_filtered:
        return [tr("The filters leave {player} no game with recorded plays.", player=player)]
    return [tr("{player} has no game with recorded plays.", player=player)]


def _right_answer(answer: Alternative, decision: Decision) -> str:
    if answer.move == decision.best:
        return tr("Right: {move} is the best move.", move=answer.move)
    return tr("Right: {move} is as good as {best}.", move=answer.move, best=decision.best)


def _wrong_answer(answer: Alternative, exercise: Exercise) -> str:
    best = exercise.alternative(exercise.decision.best)
    if exercise.decision.by_chance:
        return tr(
            "No: the chance of winning is {chance:.1%} after {move}, "
            "and {best_chance:.1%} after the best move, {best}.",
            move=answer.move,
            chance=answer.win_chance,
            best=best.move,
            best_chance=best.win_chance,
        )
    return tr(
        "No: {move} loses {loss}. Best is {best}.",
        move=answer.move,
        loss=loss_text(answer.loss, answer.loss_se),
        best=best.move,
    )


def _mistake_of_the_game(exercise: Exercise) -> str:
    game, decision = exercise.review.game, exercise.decision
    if decision.by_chance:
        return tr(
            "In {game} you played {played}, "
            "and your chance of winning fell from {before:.1%} to {after:.1%}.",
            game=game.id,
            played=decision.played,
            before=exercise.alternative(decision.best).win_chance,
            after=exercise.alternative(decision.played).win_chance,
        )
    return tr(
        "In {game} you played {played}, and lost {loss}.",
        game=game.id,
        played=decision.played,
        loss=loss_text(decision.loss, decision.loss_se),
    )
