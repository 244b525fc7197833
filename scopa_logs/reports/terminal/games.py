"""Games in the terminal: the list, one game in full, and the end of a round as it is played."""

from collections.abc import Sequence

from rich.text import Text

from scopa_logs.game.awards import PRIMIERAS
from scopa_logs.game.cards import COINS, OF_SUIT, SEVENS, SIXES, Cards, format_cards, names
from scopa_logs.game.codes import Code
from scopa_logs.game.primiera import primiera_of
from scopa_logs.game.round import Round
from scopa_logs.game.rules import Rules
from scopa_logs.game.scoring import Points
from scopa_logs.game.view import View
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.reports.terminal.screen import Screen, text
from scopa_logs.reports.words import figures
from scopa_logs.reports.words.corrections import game_corrections, round_corrections
from scopa_logs.reports.words.games import (
    CountTable,
    count_table,
    details_of,
    how_it_ended,
    lines_of,
    named_score,
    note_lines,
    outcome_of,
    score_text,
    title_of,
    versus,
)
from scopa_logs.stats.listings import ListedGame
from scopa_logs.support.messages import tr, tr_plural

# With more, a count is too wide for the terminal, and has a column for each side instead.
_EXTRAS_IN_A_ROW = 1
GRADE_STYLES = {
    "good": "green",
    "inaccuracy": "yellow",
    "mistake": "dark_orange",
    "blunder": "bold red",
}


def show_heading(screen: Screen, game: Game) -> None:
    screen.heading(title_of(game))
    screen.note(details_of(game))
    for line in lines_of(game.header.get("note")):
        screen.note(line)
    screen.show()


def show_game(screen: Screen, game: Game) -> None:
    show_heading(screen, game)
    for played in game.rounds:
        _show_round(screen, game, played)
    show_outcome(screen, game)


def show_outcome(screen: Screen, game: Game) -> None:
    screen.heading(outcome_of(game))
    for sentence in how_it_ended(game):
        screen.show(sentence)
    for correction in game_corrections(game):
        screen.show(text(correction.sentence, "red"))
    for line in lines_of(game.result_note):
        screen.note(tr("Note: {note}", note=line))


def _show_round(screen: Screen, game: Game, played: PlayedRound) -> None:
    if played.state is None and not (played.is_from_scoresheet and played.dealer_is_named):
        screen.heading(tr("Round {number}", number=played.number))
    else:
        dealer = game.players[played.dealer]
        screen.heading(tr("Round {number}, {dealer} deals", number=played.number, dealer=dealer))
    if played.state and played.state.plays:
        _show_plays(screen, game, played, played.state)
    if played.breakdown:
        if played.state:
            screen.show()
        show_count(screen, game, played.breakdown)
    elif played.points:
        screen.show(tr("Score: {score}", score=named_score(game, played.points)))
    _show_errors(screen, game, played)
    for line in note_lines(game, played):
        screen.note(tr("{place}, note: {note}", place=line.place, note=line.text))
    screen.show()


def _show_errors(screen: Screen, game: Game, played: PlayedRound) -> None:
    for problem in game.errors_in(played.number):
        # The corrections say the same of a wrong score, and more.
        if problem.code != Code.WRONG_SCORE:
            screen.show(text(f"{problem.code}: {problem.message}", "red"))
    for sentence in round_corrections(game, played):
        screen.show(text(sentence, "red"))


def _show_plays(screen: Screen, game: Game, played: PlayedRound, state: Round) -> None:
    rows: list[list[str | Text]] = []
    for index, (hand, play) in enumerate(zip(played.hands(), state.plays, strict=True)):
        move = text(str(play.move))
        if play.scopa:
            move += text(" " + tr("scopa"), "bold green")
        if index in played.illegal_play_indexes:
            move += text(" " + tr("breach"), "red")
        player = game.players[state.seat_at(index)]
        rows.append(
            [str(index + 1), player, format_cards(hand) or "?", format_cards(play.table), move]
        )
    screen.table(["", tr("player"), tr("hand"), tr("table"), tr("move")], rows, right=[0])


def show_count(screen: Screen, game: Game, count: Sequence[Points]) -> None:
    table = count_table(game, count)
    if len(game.rules.extras) > _EXTRAS_IN_A_ROW:
        headings, *rows = map(list, zip(table.headings, *table.rows, strict=True))
        table = CountTable(headings, rows)
    screen.table(table.headings, table.rows, right=range(1, len(table.headings)))


def show_cards(screen: Screen, label: str, cards: Sequence[str], empty: str | None = None) -> None:
    """An indented line with a label. `empty` is what to say for no cards."""
    words = " ".join(cards) or empty or tr("empty")
    screen.show(text(f"{label:7}", "dim") + text(words), indent=2)


def show_view(screen: Screen, game: Game, view: View, memory: bool = False) -> None:
    """A position as its player saw it. `memory` adds what counting cards would tell."""
    show_cards(screen, tr("table"), names(view.table))
    if view.hand:
        show_cards(screen, tr("hand"), names(view.hand))
    if not memory:
        return
    for side, pile in enumerate(view.piles):
        taken = names(pile)
        if view.scope[side]:
            taken.append(tr_plural("({count:,} scopa)", "({count:,} scope)", view.scope[side]))
        label = tr("taken by {side}:", side=game.side_name(side))
        screen.show(text(f"{label} ", "dim") + text(" ".join(taken) or tr("nothing")), indent=2)


def show_game_list(screen: Screen, games: Sequence[ListedGame]) -> None:
    rows = [
        [game.game_id, figures.plain(game.date), versus(game.sides), score_text(game)]
        for game in games
    ]
    headings = [tr("game"), tr("date"), tr("players"), tr("score")]
    if any(game.stage for game in games):
        headings.insert(2, tr("stage"))
        for row, game in zip(rows, games, strict=True):
            row.insert(2, game.stage or "")
    screen.table(headings, rows)


def show_round_end(screen: Screen, game: Game) -> None:
    """For the game's last round: the leftovers, the piles, the points and the new score."""
    played = game.rounds[-1]
    assert played.state and played.breakdown
    state = played.state
    last_play = state.plays[-1]
    if last_play.move.take and not state.table and not game.rules.last_scopa:
        screen.show(tr("Clearing the table with the round's last card is no scopa."))
    if state.table and state.leftovers_side is not None:
        screen.show(
            tr(
                "What is left on the table goes to {side}: {cards}.",
                side=game.side_name(state.leftovers_side),
                cards=format_cards(state.table),
            )
        )
    screen.show()
    screen.heading(tr("Taken in round {number}", number=played.number))
    _show_piles(screen, game, state)
    screen.show()
    screen.heading(tr("Points for round {number}", number=played.number))
    show_count(screen, game, played.breakdown)
    screen.show()
    screen.show(tr("Score: {score}", score=score_by_side(game)))


def score_by_side(game: Game) -> str:
    totals = enumerate(game.totals or [])
    return ", ".join(f"{game.side_name(side)} {points}" for side, points in totals)


def _show_piles(screen: Screen, game: Game, state: Round) -> None:
    # Where the primiera is a count of sevens and sixes, it has no sum to show.
    has_sum = PRIMIERAS[game.rules.primiera].best_of_each_suit
    headings = ["", tr("cards"), tr("coins"), tr("sevens"), tr("sixes")]
    if has_sum:
        headings.append(tr("primiera"))
    rows = []
    for side, pile in enumerate(state.final_piles()):
        counts = [cards.bit_count() for cards in (pile, pile & COINS, pile & SEVENS, pile & SIXES)]
        row = [game.side_name(side), *map(str, counts)]
        if has_sum:
            row.append(_primiera_text(game.rules, pile))
        rows.append(row)
    screen.table(headings, rows, right=range(1, len(headings)))


def _primiera_text(rules: Rules, pile: Cards) -> str:
    primiera = primiera_of(rules, pile)
    if primiera.suits == len(OF_SUIT):
        return str(primiera.total)
    return tr_plural(
        "{total} in {count} suit", "{total} in {count} suits", primiera.suits, total=primiera.total
    )


def goal_of(rules: Rules) -> str:
    """How long the game lasts.

    >>> goal_of(Rules()), goal_of(Rules(rounds=2, lowest_wins=True))
    ('The game is to 11 points.', 'The game is 2 rounds. The lowest total wins.')
    """
    if rules.rounds:
        goal = tr_plural("The game is {count} round.", "The game is {count} rounds.", rules.rounds)
    else:
        goal = tr_plural(
            "The game is to {count} point.", "The game is to {count} points.", rules.target
        )
    if rules.lowest_wins:
        return " ".join([goal, tr("The lowest total wins.")])
    return goal
