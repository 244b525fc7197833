"""A stand-in for the search, so that snapshots of wording do not change when the search does.

It counts what a move wins, less the chance that the next player sweeps what it leaves.
"""

from scopa_logs.analysis.judge import FOR_MARGIN
from scopa_logs.analysis.verdicts import Estimate, Judgement, MoveValue
from scopa_logs.game.awards import CATEGORIES, EXTRAS
from scopa_logs.game.captures import is_scopa, legal_takes, sweepers, table_after
from scopa_logs.game.cards import COINS, OF_VALUE, SETTEBELLO, SEVENS, VALUES
from scopa_logs.game.view import chance_of_holding

# So that the smallest losses are unclear.
ERROR = 0.14
CHANCE_PER_POINT = 0.1


def plain_value(_judge, view, moves, played=None, aim=FOR_MARGIN):
    exact = view.rules.players == 2 and view.unseen.bit_count() <= next_hand_size(view)
    error = 0.0 if exact else ERROR
    best, *others = sorted((valued(view, move, error) for move in moves), key=lambda m: -m.value)
    others = [move._replace(loss=best.value - move.value, loss_se=error) for move in others]
    ranked = [move._replace(cost=move.loss, cost_se=move.loss_se) for move in (best, *others)]
    if aim.prospects:
        ranked = [move._replace(chance=chance_after(view, move)) for move in ranked]
    return Judgement(ranked, exact=exact)


def chance_after(view, move):
    rivals = list(view.totals)
    lead = rivals.pop(view.rules.side_of(view.seat)) - max(rivals)
    highest = min(max(0.5 + CHANCE_PER_POINT * (lead + move.value + move.loss), 0.3), 0.95)
    loss = min(CHANCE_PER_POINT * move.loss, highest)
    return Estimate(highest - loss, ERROR / 10, loss, move.loss_se / 10)


def valued(view, move, error):
    rules = view.rules
    left = table_after(rules, view.table, move)
    won = (view.table | move.card) & ~left
    scopa = is_scopa(rules, view.table, move, view.play_index)
    points = {
        "cards": won.bit_count() / 16,
        "coins": (won & COINS).bit_count() / 4,
        "settebello": float(bool(won & SETTEBELLO)),
        "primiera": (won & SEVENS).bit_count() * 3 / 8,
        "scope": scopa - chance_held(view, sweepers(rules, left)),
        "extras": 0.0,
    }
    replies = [
        chance_held(view, OF_VALUE[value])
        if legal_takes(rules, left, OF_VALUE[value] & COINS)
        else 0
        for value in VALUES
    ]
    return MoveValue(
        move=move,
        value=sum(points.values()),
        value_se=error,
        loss=0.0,
        loss_se=0.0,
        chance=None,
        cost=0.0,
        cost_se=0.0,
        deals=1,
        last_capture=0.5,
        parts=[points[category] for category in CATEGORIES],
        extra_parts=[0.0] * len(EXTRAS),
        replies=replies,
    )


def chance_held(view, cards):
    """That the next player has one of these."""
    return chance_of_holding(
        wanted=(cards & view.unseen).bit_count(),
        hand_size=next_hand_size(view),
        unseen=view.unseen.bit_count(),
    )


def next_hand_size(view):
    return view.rules.cards_in_hand(view.play_index + 1)
