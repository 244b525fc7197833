"""Why a move lost points, in a player's words and with odds that can be checked by hand."""

from collections.abc import Iterator
from typing import NamedTuple

from scopa_logs.analysis.verdicts import CATEGORIES, NEXT_PLAYER, Valued
from scopa_logs.game.captures import capturers, is_scopa, legal_takes, sweepers
from scopa_logs.game.cards import (
    DECK,
    SETTEBELLO,
    SEVENS,
    Cards,
    Move,
    each_card,
    format_cards,
    name,
    total_value,
    value,
)
from scopa_logs.game.round import Round
from scopa_logs.game.view import View, chance_of_holding
from scopa_logs.support.messages import and_list

_VALUES = ("", "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = ("No", "One", "Two", "Three", "Four")
# A reason must account for this share of the loss, and a risk must be this much greater.
_SHARE = 0.3
_GREATER_RISK = 0.04


class Reason(NamedTuple):
    code: str
    explanation: str
    counting: bool | None


class _Threats(NamedTuple):
    """The cards with which the next player could do each kind of harm."""

    sweep: Cards = 0
    settebello: Cards = 0
    seven: Cards = 0


def _after(view: View, move: Move) -> Cards:
    return view.table ^ move.take if move.take else view.table | move.card


def _won(move: Move) -> Cards:
    return move.card | move.take if move.take else 0


def _is_scopa(view: View, move: Move) -> bool:
    return is_scopa(view.rules, view.table, move, len(view.plays))


def _threats(view: View, move: Move) -> _Threats:
    rules, table, following = view.rules, _after(view, move), len(view.plays) + 1
    if following == rules.plays_per_round:
        return _Threats()
    takers = capturers(rules, table)
    settebello, seven = takers & SETTEBELLO, 0
    for card in each_card(takers if table & SEVENS else 0):
        reach = 0
        for take in legal_takes(rules, table, card):
            reach |= take
        settebello |= card * bool(reach & SETTEBELLO)
        seven |= card * bool(reach & SEVENS)
    return _Threats(sweepers(rules, table) * rules.scopa_counts(following), settebello, seven)


def _risk(view: View, threat: Cards, unseen: Cards) -> float:
    hand = view.rules.cards_in_hand(len(view.plays) + 1)
    return chance_of_holding((threat & unseen).bit_count(), hand, unseen.bit_count())


def _doing(move: Move) -> str:
    return str(move) if move.take else f"Laying {name(move.card)}"


def _unseen(cards: Cards) -> str:
    count, values = cards.bit_count(), {value(card) for card in each_card(cards)}
    if count == 1:
        return f"The {name(cards)} is unseen"
    if len(values) > 1:
        return f"{count} unseen cards would serve"
    word = _VALUES[values.pop()]
    return f"{_COUNTS[count]} {word}{'es' if word == 'six' else 's'} are unseen"


def _gifts(view: View, played: Move, best: Move) -> Iterator[tuple[str, Reason]]:
    """The harms to which `played` is more open than `best`, each with its category."""
    left, rather = _after(view, played), _after(view, best)
    leaves = f"Leaves {format_cards(left & SEVENS)} on the table."
    wording = (
        ("scope", "gave-scopa", f"Leaves {format_cards(left, '+')}.", "can sweep"),
        (
            "settebello",
            "gave-settebello",
            leaves if left & SETTEBELLO else "Leaves a capture for the 7D.",
            "can win it",
        ),
        ("primiera", "gave-seven", leaves, "can take a seven"),
    )
    # What a player who remembers no cards would take to be unseen.
    uncounted = DECK & ~(view.hand | view.table)
    pairs = zip(wording, _threats(view, played), _threats(view, best), strict=True)
    for (category, code, opening, harm), threat, other in pairs:
        risk, lesser = _risk(view, threat, view.unseen), _risk(view, other, view.unseen)
        if risk < lesser + _GREATER_RISK:
            continue
        odds = "for certain, with so few cards left" if risk == 1 else f"{risk:.0%} of the time"
        instead = f"cuts that to {lesser:.0%}" if lesser else "avoids that"
        if category == "scope" and not lesser:
            instead = f"leaves {total_value(rather)}, which is safe" if rather else "leaves nothing"
        text = f"{opening} {_unseen(threat & view.unseen)}, so {NEXT_PLAYER} {harm} {odds}."
        plain_to_see = _risk(view, threat, uncounted) > _risk(view, other, uncounted) + 0.01
        yield category, Reason(code, f"{text} {_doing(best)} {instead}.", not plain_to_see)


def _chances(view: View, played: Move, best: Move) -> Iterator[tuple[str, Reason]]:
    """What `best` takes and `played` passes up, each with its category."""
    if _is_scopa(view, best) and not _is_scopa(view, played):
        yield "scope", Reason("missed-scopa", f"{best} sweeps the table for a scopa.", False)
    if _won(best) & ~_won(played) & SETTEBELLO:
        yield "settebello", Reason("missed-settebello", f"{best} wins the settebello.", False)
    elif (_won(best) & SEVENS).bit_count() > (_won(played) & SEVENS).bit_count():
        sevens = format_cards(_won(best) & SEVENS, " and ")
        yield "primiera", Reason("missed-seven", f"{best} wins {sevens} for the primiera.", False)


def _plainly(view: View, played: Move, best: Move, exact: bool) -> Reason:
    if played.take and best.take:
        code, text = "wrong-capture", f"{best} is the stronger capture."
    elif best.take:
        code, text = "passed-capture", f"{best} was there to be taken."
    elif played.take:
        code, text = "hasty-capture", f"It is better to wait, and lay {name(best.card)}."
    else:
        code, text = "wrong-discard", f"{name(best.card)} is the better card to lay down."
    if exact and view.unseen:
        text += f" In the last deal the other hand must be {format_cards(view.unseen)}."
    return Reason(code, text, exact or None)


def loss_parts(played: Valued, best: Valued) -> list[float]:
    return [better - worse for better, worse in zip(best.parts, played.parts, strict=True)]


def reason_for(view: View, played: Valued, best: Valued, exact: bool) -> Reason:
    parts = dict(zip(CATEGORIES, loss_parts(played, best), strict=True))
    # A seven is also a card and often a coin, so its cost shows in those too.
    weight = parts | {"primiera": parts["primiera"] + 0.3 * (parts["cards"] + parts["coins"])}
    chances = list(_chances(view, played.move, best.move))
    found = [
        (weight[category], reason)
        for category, reason in (*chances, *_gifts(view, played.move, best.move))
        if weight[category] >= _SHARE * played.loss
    ]
    rules = view.rules
    near_the_end = rules.plays_per_round - len(view.plays) <= max(8, 3 * rules.players)
    if found:
        reason = max(found, key=lambda pair: pair[0])[1]
    elif near_the_end and best.last_capture - played.last_capture >= _SHARE:
        odds = f" {best.last_capture:.0%} of the time, not {played.last_capture:.0%}"
        text = f"{_doing(best.move)} keeps the last capture{'' if exact else odds}"
        reason = Reason("last-capture", f"{text}, and with it what is left on the table.", True)
    else:
        reason = _plainly(view, played.move, best.move, exact)
    return reason._replace(explanation=reason.explanation + _bill(parts))


def _bill(parts: dict[str, float]) -> str:
    """The loss by category, with whatever the move gains in return."""
    largest = sorted(parts.items(), key=lambda part: -abs(part[1]))
    costs = and_list([f"{cost:.2f} in {category}" for category, cost in largest if cost >= 0.05])
    gains = and_list([f"{-cost:.2f} in {category}" for category, cost in largest if cost <= -0.05])
    less = f", less a gain of {gains}" if gains else ""
    return f" The cost over the round: {costs}{less}." if costs else ""


def was_punished(code: str, state: Round, index: int) -> bool | None:
    """Whether the harm of play number `index` came about. This hindsight enters no grade."""
    side = state.rules.side_of(state.seat_at(index))
    if code in ("missed-settebello", "last-capture"):
        if not state.finished:
            return None
        kept = state.final_piles()[side] & SETTEBELLO
        return state.last_taker != side if code == "last-capture" else not kept
    if not code.startswith("gave-") or index + 1 == len(state.plays):
        return None
    reply = state.plays[index + 1]
    (card, take), scopa = reply.move, reply.scopa
    if code == "gave-scopa":
        return scopa
    return bool(take & SEVENS if code == "gave-seven" else _won(Move(card, take)) & SETTEBELLO)
