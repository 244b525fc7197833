"""Hints in the terminal, for a game or a remembered position."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table

from scopa_logs.analysis.hints.advice import Gap, Hint
from scopa_logs.analysis.hints.memory import Memory, can_be_captures
from scopa_logs.analysis.hints.recollection import Recollection
from scopa_logs.game.cards import format_cards, names, total_value
from scopa_logs.game.rules import Rules
from scopa_logs.replay.game import Game
from scopa_logs.reports.terminal.games import show_cards, show_view
from scopa_logs.reports.terminal.screen import COLUMN_GAP, Screen, table_of, text
from scopa_logs.reports.words.observations import observations_text
from scopa_logs.reports.words.reviews import move_rows
from scopa_logs.support.localized import number
from scopa_logs.support.messages import and_list, tr, tr_noop
from scopa_logs.support.text import format_score

# A terminal has 24 lines. The others are for the table, the hand, and the prompts before and after.
_LINES_AT_A_PROMPT = 20
# As many as a hand of Scopone has cards.
_MOVES_AT_A_PROMPT = 10
# An error under this would be shown as 0.0.
_SMALLEST_ERROR_SHOWN = 0.0005
_GAPS = {
    Gap.PILES: tr_noop("the rest of the piles (--ours, --theirs)"),
    Gap.TURN: tr_noop("how far the round has come (--stock, --dealer)"),
    Gap.LAST_CAPTURE: tr_noop("who captured last (--last-capture)"),
}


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
    screen.show(_figures(hints))
    screen.show()
    screen.show(_descriptions(hints))
    screen.show()


def show_hint_at_prompt(screen: Screen, rules: Rules, hints: Sequence[Hint], whole: bool) -> None:
    """With the ranking last, next to the prompt. Unless `whole`, it is cut to fit a terminal."""
    ranked = described = len(hints)
    if not whole:
        ranked, described = _what_fits(screen, rules, hints)
    screen.show(_hint_at_prompt(rules, hints, ranked, described))


def _what_fits(screen: Screen, rules: Rules, hints: Sequence[Hint]) -> tuple[int, int]:
    """How many of the best moves to rank, and to describe. Descriptions go first, but for one."""
    ranked = described = min(len(hints), _MOVES_AT_A_PROMPT)
    while screen.height_of(_hint_at_prompt(rules, hints, ranked, described)) > _LINES_AT_A_PROMPT:
        if described > 1:
            described -= 1
        elif ranked > 1:
            ranked -= 1
        else:
            break
    return ranked, described


def _hint_at_prompt(rules: Rules, hints: Sequence[Hint], ranked: int, described: int) -> Group:
    parts: list[RenderableType] = [_descriptions(hints[:described]), text("")]
    if hints[0].chance:
        parts.append(text(on_the_chance(rules), "dim"))
    if ranked < len(hints):
        left_out = tr(
            "These are the best {shown} of {moves} moves. Type more for the whole hint.",
            shown=ranked,
            moves=len(hints),
        )
        parts.append(text(left_out, "dim"))
    elif described < len(hints):
        parts.append(text(tr("Not every move is described. Type more for the whole hint."), "dim"))
    return Group(*parts, _figures(hints[:ranked]))


def _figures(hints: Sequence[Hint]) -> Table:
    margin = tr("exact margin") if hints[0].exact else tr("expected margin")
    if hints[0].chance:
        headings = [tr("move"), tr("chance of winning"), tr("behind by"), margin]
        return table_of(headings, _rows_with_chances(hints), range(1, len(headings)))
    headings = [tr("move"), margin, tr("behind by")]
    return table_of(headings, move_rows(hints), range(1, len(headings)))


def _descriptions(hints: Sequence[Hint]) -> Table:
    grid = Table.grid(padding=(0, COLUMN_GAP))
    grid.add_column(overflow="fold")
    grid.add_column(overflow="fold")
    for hint in hints:
        grid.add_row(text(hint.move, "bold"), text(observations_text(hint.observations)))
    return grid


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


def show_remembered(screen: Screen, recollection: Recollection, hints: Sequence[Hint]) -> None:
    memory = recollection.memory
    rules = memory.rules
    screen.heading(
        tr("You to play: {rules}, {count} players", rules=rules.label, count=rules.players)
    )
    show_cards(screen, tr("table"), names(memory.table))
    show_cards(screen, tr("hand"), names(memory.hand))
    if memory.totals:
        show_cards(screen, tr("score"), [format_score(memory.totals)])
    if memory.scope:
        show_cards(screen, tr("scope"), [format_score(memory.scope)])
    show_ranking(screen, hints)
    for sentence in assumptions(recollection, hints):
        screen.note(sentence)


def assumptions(recollection: Recollection, hints: Sequence[Hint]) -> Iterator[str]:
    """What was deduced, sampled or taken for granted, in sentences."""
    memory, best = recollection.memory, hints[0]
    yield from _on_the_score(memory, best)
    yield from _on_the_piles(recollection)
    if best.gaps and not best.exact:
        gaps = and_list([tr(_GAPS[gap]) for gap in best.gaps])
        yield tr("Not given, and so sampled: {gaps}.", gaps=gaps)
    elif best.gaps:
        yield tr("Who captured last is not given, and makes no difference.")
    elif not best.exact:
        yield tr("The cards that you cannot see are sampled.")
    if not memory.scope and any(any(stage.pile_sizes) for stage in recollection.stages):
        yield tr("No earlier scopa of this round is counted (--scope).")


def _on_the_score(memory: Memory, best: Hint) -> Iterator[str]:
    if best.chance:
        yield on_the_chance(memory.rules)
    elif memory.round_number and not memory.totals:
        yield tr("The chance of winning is shown in the last round, with --score.")
    elif memory.totals and memory.rules.rounds:
        yield tr(
            "The chance of winning is shown only in the last round (--round {last}).",
            last=memory.rules.rounds,
        )
    elif memory.totals:
        yield tr(
            "This round is unlikely to end a game to {target}, so the margin ranks the moves.",
            target=memory.rules.target,
        )


def _on_the_piles(recollection: Recollection) -> Iterator[str]:
    memory, whole_sides = recollection.memory, recollection.whole_sides
    rules = memory.rules
    given_as_whole = [side for side, pile in enumerate(memory.piles) if pile.is_whole]
    if not set(given_as_whole) <= set(whole_sides):
        yield tr("By the count, cards are missing from the piles as given.")
    elif Gap.PILES in recollection.gaps and any(memory.piles[side].cards for side in whole_sides):
        yield tr("A pile that was given is taken to be whole. End it with ... if it is not.")
    if Gap.PILES not in recollection.gaps:
        view = recollection.remembered_view
        if given_as_whole:
            sentence = tr_noop("With these as the whole piles, this is play {number} of {plays}.")
        else:
            sentence = tr_noop("This is taken to be play {number} of {plays} (--dealer).")
        yield tr(sentence, number=view.play_index + 1, plays=rules.plays_per_round)
        if view.unseen and view.unseen.bit_count() == rules.cards_in_hand(view.play_index + 1):
            yield tr("The next player holds {cards}.", cards=format_cards(view.unseen))
    for side in whole_sides:
        pile = memory.piles[side].cards
        if not can_be_captures(rules, pile):
            yield tr(
                "No captures add up to {total}, as the pile {cards} does: a card may be amiss.",
                total=total_value(pile),
                cards=format_cards(pile),
            )
