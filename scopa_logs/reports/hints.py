"""Hints, for the terminal and for programs."""

from collections.abc import Iterator, Sequence

import polars as pl
from rich.table import Table

from scopa_logs.analysis.advice import Hint
from scopa_logs.game.rules import Rules
from scopa_logs.replay.game import Game
from scopa_logs.reports.games import show_cards, show_view
from scopa_logs.reports.move_facts import facts_text
from scopa_logs.reports.reviews import move_rows
from scopa_logs.reports.terminal import COLUMN_GAP, Screen, text
from scopa_logs.support.language import in_english
from scopa_logs.support.localized import number
from scopa_logs.support.messages import tr

# An error under this would be shown as 0.0.
_SMALLEST_ERROR_SHOWN = 0.0005
_WORDS = pl.List(pl.String)
_COLUMNS = pl.Schema(
    {
        "game_id": pl.String(),
        "player": pl.String(),
        "card": pl.String(),
        "take": _WORDS,
        "value": pl.Float64(),
        "se": pl.Float64(),
        "exact": pl.Boolean(),
        "loss": pl.Float64(),
        "loss_se": pl.Float64(),
        "win_chance": pl.Float64(),
        "win_chance_se": pl.Float64(),
        "win_chance_loss": pl.Float64(),
        "win_chance_loss_se": pl.Float64(),
        "reasons": _WORDS,
        "explanation": pl.String(),
        "sampled": _WORDS,
    }
)


def hints_frame(hints: Sequence[Hint]) -> pl.DataFrame:
    with in_english():
        return pl.DataFrame([_exported(hint) for hint in hints], schema=_COLUMNS)


def _exported(hint: Hint) -> dict[str, object]:
    fields = hint._asdict() | {
        "win_chance": hint.chance.value if hint.chance else None,
        "win_chance_se": hint.chance.se if hint.chance else None,
        "win_chance_loss": hint.chance.loss if hint.chance else None,
        "win_chance_loss_se": hint.chance.loss_se if hint.chance else None,
        "reasons": [fact.code.value for fact in hint.facts],
        "explanation": facts_text(hint.facts),
        "sampled": [gap.value for gap in hint.gaps],
    }
    return {column: fields[column] for column in _COLUMNS}


def show_hints(screen: Screen, game: Game, hints: Sequence[Hint]) -> None:
    view = game.to_move()
    assert view
    screen.heading(tr("{game}: {player} to play", game=game.id, player=hints[0].player))
    show_view(screen, game, view)
    if hints[0].chance:
        totals = [f"{game.side_name(side)} {total}" for side, total in enumerate(view.totals)]
        show_cards(screen, tr("score"), [", ".join(totals)])
    show_ranking(screen, hints)
    if hints[0].chance:
        screen.note(on_the_chance(view.rules))
        screen.show()


def on_the_chance(rules: Rules) -> str:
    """What the chance of winning means."""
    sentences = [tr("The game may end with this round, so the chance of winning ranks the moves.")]
    if rules.rounds is None:
        sentences.append(tr("Later rounds, if any, are estimated as between equal players."))
    if rules.rounds is not None or rules.tie == "draw":
        sentences.append(tr("A draw counts as half a win."))
    return " ".join(sentences)


def show_ranking(screen: Screen, hints: Sequence[Hint]) -> None:
    """The moves with their figures, and then with their reasons."""
    margin = tr("exact margin") if hints[0].exact else tr("expected margin")
    if hints[0].chance:
        headings = [tr("move"), tr("chance of winning"), tr("behind by"), margin]
        screen.table(headings, _rows_with_chances(hints), range(1, len(headings)))
    else:
        headings = [tr("move"), margin, tr("behind by")]
        screen.table(headings, move_rows(hints), range(1, len(headings)))
    screen.show()
    reasons = Table.grid(padding=(0, COLUMN_GAP))
    reasons.add_column(overflow="fold")
    reasons.add_column(overflow="fold")
    for hint in hints:
        reasons.add_row(text(hint.move, "bold"), text(facts_text(hint.facts)))
    screen.show(reasons)
    screen.show()


def _rows_with_chances(hints: Sequence[Hint]) -> Iterator[list[str]]:
    for hint, row in zip(hints, move_rows(hints), strict=True):
        chance = hint.chance
        assert chance
        if hint is hints[0]:
            behind_by = tr("best")
        elif chance.loss_se < _SMALLEST_ERROR_SHOWN:
            behind_by = number(100 * chance.loss, ".1f")
        else:
            behind_by = " ± ".join(
                number(100 * one, ".1f") for one in (chance.loss, chance.loss_se)
            )
        yield [row.move, number(chance.value, ".1%"), behind_by, row.margin]
