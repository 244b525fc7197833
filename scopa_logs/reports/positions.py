"""Positions in the terminal: the table, the hand, and what was played."""

from collections.abc import Sequence

from scopa_logs.game.codes import CODES
from scopa_logs.reports.explanations import position_explanation
from scopa_logs.reports.figures import loss_text
from scopa_logs.reports.games import GRADE_STYLES, show_cards
from scopa_logs.reports.grade_words import grade_name
from scopa_logs.reports.terminal import Screen, text
from scopa_logs.stats.habits import Example
from scopa_logs.stats.listings import Position
from scopa_logs.support.messages import tr, tr_noop

_CHANCES = {
    "passed-scopa": tr_noop("passed up a scopa"),
    "passed-settebello": tr_noop("passed up the settebello"),
    "gave-scopa": tr_noop("left a table that was swept"),
    "gave-settebello": tr_noop("left the settebello, which was taken"),
}


def place_text(game_id: str, round_number: int, ply: int) -> str:
    return tr("{game}, round {round}, play {ply}", game=game_id, round=round_number, ply=ply)


def kind_name(kind: str) -> str:
    """Why a position is listed: for a chance, a grade or a breach."""
    if kind in _CHANCES:
        return tr(_CHANCES[kind])
    if kind in CODES:
        return tr("against the rules ({code})", code=kind)
    return grade_name(kind)


def show_positions(screen: Screen, positions: Sequence[Position], cut_short: bool) -> None:
    for position in positions:
        show_position(screen, position, player=position.player)
    if cut_short:
        screen.note(tr("--limit shows more, and --format csv shows all."))
    elif not positions:
        screen.show(tr("There is no position to show."))


def show_position(screen: Screen, position: Position | Example, player: str | None = None) -> None:
    """`player` is named in the heading, where the reader cannot know whose move it was."""
    kind = position.kind if isinstance(position, Position) else position.grade
    heading = text(f"{place_text(position.game_id, position.round, position.ply)}: ", "dim")
    if player:
        heading += text(f"{player}, ")
    screen.show(heading + text(kind_name(kind), GRADE_STYLES.get(kind, "")))
    show_cards(screen, tr("table"), position.on_table)
    show_cards(screen, tr("hand"), position.hand, empty=tr("not known"))
    show_cards(screen, tr("played"), [_move_with_verdict(position)])
    if explanation := position_explanation(position):
        screen.show(explanation, indent=2)
    screen.show()


def _move_with_verdict(position: Position | Example) -> str:
    if position.loss is None or position.loss_se is None:
        # It is not graded.
        return position.played
    if position.grade == "good":
        return tr("{played}, a good move all the same", played=position.played)
    if position.grade == "unclear":
        return tr("{played}, of which the judge is unsure", played=position.played)
    return tr(
        "{played}; {best} is better by {loss}",
        played=position.played,
        best=position.best,
        loss=loss_text(position.loss, position.loss_se),
    )
