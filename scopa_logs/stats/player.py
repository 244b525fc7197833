"""A player's report: the one source of its numbers and sentences, for every view of it."""

from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from scopa_logs.analysis.verdicts import HABITS
from scopa_logs.stats import questions, topics
from scopa_logs.stats.answers import OTHERS, WHO, Answer, ask, query
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.text import counted

Row = dict[str, Any]

# With less than this, a ranking would be one of noise.
ENOUGH_GAMES = 5
ENOUGH_ROUNDS = 15
_HABITS_SHOWN = 3
_POSITIONS_SHOWN = 5
_GAMES_LISTED = 100
_CATEGORIES = {
    "cards_rate": "the point for cards",
    "coins_rate": "the point for coins",
    "settebello_rate": "the settebello",
    "primiera_rate": "the primiera",
    "scope_per_round": "scope",
}


@dataclass
class PlayerReport:
    """Rates are for `variant`, the kind of game that the player has played most."""

    player: str
    variant: str
    summary: list[str]
    # The costliest leaks, each with its `habit` in words and an `example` position.
    habits: list[Row]
    tables: dict[str, Answer]
    positions: pl.DataFrame
    games: pl.DataFrame
    game_count: int
    notes: list[str]

    @property
    def frames(self) -> dict[str, pl.DataFrame]:
        frames = {name: table.frame for name, table in self.tables.items()}
        return frames | {"positions": self.positions, "games": self.games}

    def as_json(self) -> Row:
        heading = ("player", "variant", "summary", "habits", "game_count", "notes")
        return {key: getattr(self, key) for key in heading} | {
            name: frame.to_dicts() for name, frame in self.frames.items()
        }


def player_report(database: Database, filters: Filters, brief: bool = False) -> PlayerReport:
    """The report of `filters.player`. A `brief` one lacks what the terminal does not show."""
    player, kinds = filters.player, topics.variants(database, filters)
    if not player or not kinds:
        raise ScopaError(f"no game of {player} matches the filters")
    variant, graded = kinds[0].name, kinds[0].graded
    main = replace(filters, variant=variant)
    tables = {
        "record": ask(database, questions.RESULTS, filters),
        "rating": ask(database, questions.STANDINGS, filters),
        "points": ask(database, questions.SOURCES, main, WHO),
        "scope": ask(database, questions.SCOPE, main, WHO),
        "primiera": ask(database, questions.PRIMIERA, main, WHO),
        "sevens": ask(database, questions.SEVENS, main),
        "dealer": ask(database, questions.MARGINS, main),
        "mistakes": ask(database, questions.CHANCES, main, WHO),
        "breaches": ask(database, questions.BREACHES._replace(by=None), filters),
        "grades": ask(database, questions.GRADES, main, WHO),
        "leaks": ask(database, questions.LEAKS, main),
        "luck": ask(database, questions.LUCK._replace(by=None), main),
        "company": ask(database, questions.COMPANY, filters),
    }
    if not brief:
        of_main = {"main_variant": variant}
        tables["timeline"] = ask(database, questions.TIMELINE, filters, None, of_main)
    tables["leaks"].keys.remove("player")
    notes = [note] if (note := topics.grading_note(database, main)) else []
    if len(kinds) > 1:
        others = counted(sum(kind.games for kind in kinds[1:]), "game")
        notes.append(
            f"Rates are for {variant}. Results and the rating also count {others} of other kinds."
        )
    habits = _habits(database, main, tables["leaks"]) if graded else []
    summary = [*_standing(player, tables), *_form(player, tables), *_grades(player, tables)]
    return PlayerReport(
        player,
        variant,
        summary,
        habits,
        tables,
        pl.DataFrame() if brief and habits else topics.positions(database, main, _POSITIONS_SHOWN),
        pl.DataFrame() if brief else topics.game_list(database, filters, _GAMES_LISTED),
        sum(kind.games for kind in kinds),
        notes,
    )


def _habits(database: Database, filters: Filters, leaks: Answer) -> list[Row]:
    rows = leaks.frame.head(_HABITS_SHOWN).to_dicts()
    if not rows or rows[0]["rounds"] < ENOUGH_ROUNDS:
        return []
    examples = {row["reason"]: row for row in query(database, "examples", filters).to_dicts()}
    return [
        row | {"habit": HABITS[row["reason"]], "example": examples[row["reason"]]} for row in rows
    ]


def _own_and_others(table: Answer) -> tuple[Row, Row]:
    rows = {row[WHO]: row for row in table.frame.to_dicts()}
    return rows.get("player", {}), rows.get(OTHERS, {})


def _standing(player: str, tables: dict[str, Answer]) -> list[str]:
    row = tables["rating"].frame.row(0, named=True)
    if not row["games"]:
        return [f"{player} has not finished a game yet."]
    record = f"{player} has won {row['won']:,} of {counted(row['games'], 'game')}"
    if row["games"] < ENOUGH_GAMES:
        return [f"{record}. It is too early to tell how strong a player that is."]
    return [
        f"{record} ({row['won_rate']:.0%}), and is rated {row['rating']:.1f} "
        f"({row['rating_low']:.1f} to {row['rating_high']:.1f}; a newcomer has 25)."
    ]


def _form(player: str, tables: dict[str, Answer]) -> list[str]:
    own, others = _own_and_others(tables["points"])
    if not own:
        return ["No finished round has its plays recorded, so there are only results to show."]
    if own["rounds"] < ENOUGH_ROUNDS or not others:
        return []
    sentence = (
        f"Over {counted(own['rounds'], 'round')}, {player} scores {own['points_per_round']:.2f} "
        f"points a round, against {others['points_per_round']:.2f} for everyone else."
    )
    # Only a gap that chance does not explain is named.
    gaps = {}
    for column, words in _CATEGORIES.items():
        low, high = (f"{column.split('_')[0]}_{end}" for end in ("low", "high"))
        if others[low] is not None and (own[low] > others[high] or own[high] < others[low]):
            gaps[words] = own[column] - others[column]
    if gaps:
        widest = max(gaps, key=lambda words: abs(gaps[words]))
        sentence += f" The widest gap is in {widest}: {gaps[widest]:+.2f} a round."
    return [sentence]


def _grades(player: str, tables: dict[str, Answer]) -> list[str]:
    own, others = _own_and_others(tables["mistakes"])
    if not (rounds := own.get("graded_rounds")):
        return []
    if rounds < ENOUGH_ROUNDS:
        return [f"With {counted(rounds, 'graded round')}, it is too early to tell what costs most."]
    sentence = (
        f"Against the best play, {player} loses {own['points_lost_per_round']:.2f} points a round "
        f"({own['points_lost_low']:.2f} to {own['points_lost_high']:.2f})"
    )
    if others.get("graded_rounds"):
        sentence += f"; the others lose {others['points_lost_per_round']:.2f}"
        sentence += f" in their {counted(others['graded_rounds'], 'graded round')}"
    return [f"{sentence}."]
