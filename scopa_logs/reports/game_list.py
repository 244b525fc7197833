"""The list of games."""

from collections.abc import Sequence

from scopa_logs.reports import figures
from scopa_logs.reports.games import versus
from scopa_logs.reports.terminal import Screen
from scopa_logs.stats.listings import ListedGame
from scopa_logs.support.messages import tr, tr_as
from scopa_logs.support.text import format_score


def show_game_list(screen: Screen, games: Sequence[ListedGame]) -> None:
    rows = [
        [game.game_id, figures.plain(game.date), versus(game.sides), score_text(game)]
        for game in games
    ]
    screen.table([tr("game"), tr("date"), tr("players"), tr("score")], rows)


def score_text(game: ListedGame) -> str:
    """The score, followed by whatever it does not tell."""
    score = format_score(points for points in game.points if points is not None)
    return ", ".join(filter(None, [score, *remarks_on(game)]))


def remarks_on(game: ListedGame) -> list[str]:
    """What its score does not tell."""
    remarks = []
    if not game.finished:
        remarks.append(tr("unfinished"))
    elif not game.winner:
        remarks.append(tr_as("one game", "drawn"))
    elif game.conceded or None in game.points:
        remarks.append(tr("{side} won", side=game.winner))
    if game.conceded:
        remarks.append(tr("conceded"))
    if game.status == "irregular":
        remarks.append(tr_as("one game", "irregular"))
    return remarks
