"""Games and positions in the terminal."""

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl
from rich.text import Text

from scopa_logs.game.cards import Move, format_cards, name, names
from scopa_logs.game.scoring import Points
from scopa_logs.game.view import View
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.reports import figures
from scopa_logs.reports.terminal import Screen, text
from scopa_logs.support.text import counted, format_score

GRADE_STYLES = {
    "good": "green",
    "inaccuracy": "yellow",
    "mistake": "dark_orange",
    "blunder": "bold red",
}
_FACTS = {
    "passed-scopa": "passed up a scopa",
    "passed-settebello": "passed up the settebello",
    "gave-scopa": "left a table that was swept",
    "gave-settebello": "left the settebello, which was taken",
}


def show_game_list(screen: Screen, games: pl.DataFrame) -> None:
    rows = [
        (
            game["game_id"],
            figures.plain(game["date"]),
            " v ".join(game["sides"]),
            figures.score_text(game),
        )
        for game in games.to_dicts()
    ]
    screen.table(["game", "date", "players", "score"], rows)


def title_of(game: Game) -> str:
    return " v ".join(game.side_name(side) for side in range(game.rules.sides))


def details_of(game: Game) -> str:
    header = game.header
    parts = (header.get(key) for key in ("date", "time", "event", "site"))
    return " · ".join(filter(None, [game.id, *parts, game.rules.label]))


def outcome_of(game: Game) -> str:
    score = format_score(game.totals or ())
    if not game.finished:
        return f"Unfinished, at {score}"
    if not game.conceded:
        score = format_score(sorted(game.totals or (), reverse=True))
    who = "Drawn" if len(game.winners) > 1 else f"{game.side_name(game.winners[0])} won"
    return ", ".join(filter(None, [who + " by concession" * game.conceded, score]))


def play_in_words(player: str, move: Move, scopa: bool) -> str:
    took = f"takes {format_cards(move.take, ' + ')} with" if move.take else "lays"
    return f"{player} {took} {name(move.card)}.{' Scopa!' * scopa}"


def show_heading(screen: Screen, game: Game) -> None:
    screen.heading(title_of(game))
    screen.note(details_of(game))
    if note := game.header.get("note"):
        screen.note(note)
    screen.show()


def show_game(screen: Screen, game: Game) -> None:
    show_heading(screen, game)
    for played in game.rounds:
        screen.heading(
            f"Round {played.number}" + f", {game.players[played.dealer]} deals" * bool(played.state)
        )
        if played.state and played.state.plays:
            screen.table(["", "player", "hand", "table", "move"], _play_rows(game, played), [0])
        if played.count:
            screen.show()
            show_count(screen, game, played.count)
        elif played.points:
            screen.show(f"Score: {format_score(played.points)}")
        for problem in game.errors:
            if problem.round == played.number:
                screen.show(text(f"{problem.code}: {problem.message}", "red"))
        screen.show()
    for problem in game.errors:
        if problem.round is None:
            screen.show(text(f"{problem.code}: {problem.message}", "red"))
    screen.heading(outcome_of(game))


def _play_rows(game: Game, played: PlayedRound) -> list[list[str | Text]]:
    state, rows = played.state, []
    assert state
    for at, (hand, play) in enumerate(zip(played.hands(), state.plays, strict=True)):
        move = text(str(play.move)) + text(" scopa" * play.scopa, "bold green")
        move += text(" breach" * (at in played.breaches), "red")
        player = game.players[state.seat_at(at)]
        row: list[str | Text] = [
            str(at + 1),
            player,
            format_cards(hand) or "?",
            format_cards(play.table),
            move,
        ]
        rows.append(row)
    return rows


def show_count(screen: Screen, game: Game, count: Sequence[Points]) -> None:
    shown = [kind for kind in Points._fields if kind != "extras" or any(p.extras for p in count)]
    rows = [
        [
            game.side_name(side),
            *(str(getattr(points, kind) or "·") for kind in shown),
            str(sum(points)),
        ]
        for side, points in enumerate(count)
    ]
    screen.table(["", *shown, "points"], rows, range(1, len(shown) + 2))


def show_cards(screen: Screen, label: str, cards: Sequence[str], empty: str = "empty") -> None:
    screen.show(text(f"{label:7}", "dim") + text(" ".join(cards) or empty), 2)


def show_view(screen: Screen, game: Game, view: View, memory: bool = False) -> None:
    """A position as its player saw it. `memory` adds what counting cards would tell."""
    show_cards(screen, "table", names(view.table))
    if view.hand:
        show_cards(screen, "hand", names(view.hand))
    if memory:
        for side, pile in enumerate(view.piles):
            scope = [f"({counted(view.scope[side], 'scopa', 'scope')})"] * bool(view.scope[side])
            screen.show(
                text(f"taken by {game.side_name(side)}: ", "dim")
                + text(" ".join(names(pile) + scope) or "nothing"),
                2,
            )


def show_position(screen: Screen, row: Mapping[str, Any], named: bool = True) -> None:
    """A row of the positions list, or a habit's example."""
    kind = row.get("kind") or row["grade"]
    where = f"{row['game_id']}, round {row['round']}, play {row['ply']}: "
    who = f"{row['player']}, " if named else ""
    screen.show(
        text(where, "dim") + text(who) + text(_FACTS.get(kind, kind), GRADE_STYLES.get(kind, ""))
    )
    show_cards(screen, "table", row["on_table"])
    show_cards(screen, "hand", row["hand"], "not known")
    verdict = ""
    if row["grade"] == "good":
        verdict = ", a good move all the same"
    elif row["grade"]:
        verdict = f"; {row['best']} is better by {figures.loss_text(row['loss'], row['loss_se'])}"
    show_cards(screen, "played", [row["played"] + verdict])
    if row["explanation"]:
        screen.show(row["explanation"], 2)
    screen.show()


def show_positions(screen: Screen, positions: pl.DataFrame, more: bool) -> None:
    for row in positions.to_dicts():
        show_position(screen, row)
    if more:
        screen.note("--limit shows more, and --format csv shows all.")
    elif positions.is_empty():
        screen.show("There is no position to show.")
