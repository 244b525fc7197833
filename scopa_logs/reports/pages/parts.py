"""What the macros of `parts.html` are given: a table, or a list of games."""

from collections.abc import Sequence
from typing import NamedTuple

from scopa_logs.reports.pages.links import Links
from scopa_logs.reports.words import figures, headings
from scopa_logs.reports.words.figures import Figure
from scopa_logs.reports.words.games import remarks_on, versus
from scopa_logs.reports.words.notes import first_rows_note
from scopa_logs.stats.answers import Answer
from scopa_logs.stats.listings import ListedGame
from scopa_logs.support.localized import long_date, short_date
from scopa_logs.support.messages import tr, tr_plural

_MAX_ROWS = 100


class TableRow(NamedTuple):
    labels: list[str]
    figures: list[Figure]


class Table(NamedTuple):
    # Over the labels, and then over the figures. Any may be empty.
    label_headings: list[str]
    figure_headings: list[str]
    rows: list[TableRow]
    notes: list[str]

    @property
    def has_headings(self) -> bool:
        return any(self.label_headings + self.figure_headings)


def table(answer: Answer, player: str = "") -> Table:
    """`player` is the name to show where one player is set against the others."""
    keys = list(answer.keys)
    if answer.separate_variants > 1:
        keys.insert(0, "variant")
    measures = figures.shown_measures(answer)
    rows = [
        TableRow(
            labels=[figures.key_text(key, row, player) for key in keys],
            figures=[figures.figure(measure, row, measures) for measure in measures],
        )
        for row in answer.frame.head(_MAX_ROWS).to_dicts()
    ]
    notes = headings.table_notes(answer)
    if answer.frame.height > _MAX_ROWS:
        notes.append(first_rows_note(_MAX_ROWS, answer.frame.height))
    return Table(
        label_headings=[headings.key_label(key) for key in keys],
        figure_headings=[headings.measure_label(answer.question, measure) for measure in measures],
        rows=rows,
        notes=notes,
    )


def transposed(original: Table) -> Table:
    """With a row for each measure, which suits few groups on a narrow screen."""
    if not original.rows:
        return original
    return Table(
        label_headings=[""],
        figure_headings=[" ".join(row.labels) for row in original.rows],
        rows=[
            TableRow(labels=[heading], figures=[row.figures[index] for row in original.rows])
            for index, heading in enumerate(original.figure_headings)
        ],
        notes=original.notes,
    )


class SideScore(NamedTuple):
    name: str
    # Empty if only the winner is known.
    points: str
    has_won: bool


class GameLine(NamedTuple):
    sides: list[SideScore]
    # The day and the event, unless the reader knows them, the stage, and what the score omits.
    details: list[str]
    link: str | None


class GameList(NamedTuple):
    lines: list[GameLine]
    notes: list[str]

    @property
    def has_only_scores(self) -> bool:
        return not any(line.details or line.link for line in self.lines)


def game_title(game: ListedGame) -> str:
    sides = versus(game.sides)
    return f"{sides}, {long_date(game.date)}" if game.date else sides


def latest_first(games: Sequence[ListedGame], total: int, links: Links) -> GameList:
    """`games` are the latest of `total`, in order of play."""
    listed = in_order(games, total, links)
    return listed._replace(lines=listed.lines[::-1])


def in_order(
    games: Sequence[ListedGame], total: int, links: Links, with_dates: bool = True
) -> GameList:
    with_events = len({game.event for game in games}) > 1
    lines = [_line(game, links, with_dates, with_events) for game in games]
    notes = []
    if len(games) < total:
        notes.append(
            tr("These are the latest {shown:,} of {total:,} games.", shown=len(games), total=total)
        )
    if links.games and any(game.has_detail and game.game_id not in links.games for game in games):
        notes.append(
            tr_plural(
                "Only {count:,} game has a page here.",
                "Only {count:,} games have a page here.",
                len(links.games),
            )
        )
    return GameList(lines, notes)


def _line(game: ListedGame, links: Links, with_date: bool, with_event: bool) -> GameLine:
    details = [
        short_date(game.date) if game.date and with_date else None,
        game.event if with_event else None,
        game.stage,
        ", ".join(remarks_on(game)),
    ]
    return GameLine(
        sides=[
            SideScore(name, "" if points is None else str(points), has_won=name == game.winner)
            for name, points in zip(game.sides, game.points, strict=True)
        ],
        details=list(filter(None, details)),
        link=links.games.get(game.game_id),
    )
