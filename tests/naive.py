"""Scopa by brute force on strings, written from the rules and sharing no code with the product."""

from functools import cache
from itertools import combinations

DECK = [f"{value}{suit}" for value in range(1, 11) for suit in "DCSB"]
PRIMIERA = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12, 8: 10, 9: 10, 10: 10}


@cache
def value(card):
    return int(card[:-1])


def ace_sweep(rules, table, card):
    in_the_way = 1 in map(value, table) and not rules.ace_past_ace
    return rules.ace_takes_all and value(card) == 1 and table and not in_the_way


def won_by(rules, table, card, take):
    """The cards that a move brings to its side's pile."""
    if take or (rules.ace_takes_itself and value(card) == 1 and not table):
        return take | {card}
    return set()


def captures(rules, table, card):
    if ace_sweep(rules, table, card):
        return [set(table)]
    need = 15 - value(card) if rules.capture == "fifteen" else value(card)
    small = [one for one in table if value(one) <= need]
    found = [
        set(some)
        for size in range(1, min(len(small), rules.max_take or 9) + 1)
        for some in combinations(small, size)
        if sum(map(value, some)) == need
    ]
    least = min(map(len, found), default=0)
    if rules.priority == "fewest" or (rules.priority == "single" and least == 1):
        return [some for some in found if len(some) == least]
    return found


def moves(rules, hand, table):
    for card in hand:
        takes = captures(rules, table, card)
        yield from ((card, take) for take in takes)
        if not takes or not rules.must_capture:
            yield card, set()


def is_scopa(rules, table, card, take, last):
    swept = bool(take) and set(take) == set(table) and (rules.last_scopa or not last)
    return swept and (rules.ace_scopa or not ace_sweep(rules, table, card))


def primiera_sum(pile):
    best = dict.fromkeys("DCSB", 0)
    for card in pile:
        best[card[-1]] = max(best[card[-1]], PRIMIERA[value(card)])
    return sum(best.values())


def score(rules, piles, scope):
    """Each side's points by category."""

    def alone_ahead(measure):
        measures = [measure(pile) for pile in piles]
        return [int(sum(other >= own for other in measures) == 1) for own in measures]

    def suits(pile):
        return len({card[-1] for card in pile})

    def napola(pile):
        run = next(n for n in range(11) if f"{n + 1}D" not in pile)
        return run if run >= 3 else 0

    def coins(pile):
        return sum(card[-1] == "D" for card in pile)

    def counts(*values):
        return lambda pile: [sum(value(card) == one for card in pile) for one in values]

    primiera = {
        "all-suits": lambda pile: primiera_sum(pile) * (suits(pile) == 4),
        "most-suits": lambda pile: (suits(pile), primiera_sum(pile)),
        "sum": primiera_sum,
        "sevens": counts(7),
        "sevens-sixes": counts(7, 6),
        "setenta": counts(7, 6, 1, 5),
    }
    extras = {
        "napola": lambda: list(map(napola, piles)),
        "rebello": lambda: [int("10D" in pile) for pile in piles],
        "most_sevens": lambda: alone_ahead(counts(7)),
        "all_sevens": lambda: [int(counts(7)(pile) == [4]) for pile in piles],
        "coin_points": lambda: list(map(coins, piles)),
    }
    columns = {
        "cards": alone_ahead(len),
        "coins": alone_ahead(coins),
        "settebello": [int("7D" in pile) for pile in piles],
        "primiera": alone_ahead(primiera[rules.primiera]),
        **{name: extras[name]() for name in rules.extras},
        "scope": scope,
    }
    return [dict(zip(columns, side, strict=True)) for side in zip(*columns.values(), strict=True)]


def is_dealt_again(rules, table):
    values = list(map(value, table))
    return (rules.kings_redeal and values.count(10) > 2) or (rules.low_redeal and sum(values) < 11)


def ending(rules, played):
    """The number of the round that ends a game of these `rounds`, and who wins or draws."""
    sides = range(len(played[0]["score"]))
    totals = [0 for _ in sides]
    for number, one in enumerate(played, 1):
        reached_at = {}
        order = [["cards"], ["coins"], ["settebello"], ["primiera"], rules.extras, ["scope"]]
        for step, names in enumerate(order):
            for side in sides:
                totals[side] += sum(one["score"][side][name] for name in names)
                if totals[side] >= rules.target:
                    reached_at.setdefault(side, step)
        for side in sides:
            if rules.all_coins_wins and {f"{n}D" for n in range(1, 11)} <= one["piles"][side]:
                return number, (side,)
        first, second = sorted(totals, reverse=not rules.lowest_wins)[:2]
        best = tuple(side for side in sides if totals[side] == first)
        if rules.rounds:
            if number == rules.rounds:
                return number, best
        elif max(totals) >= rules.target:
            if abs(first - second) >= rules.win_by or (first == second and rules.tie == "draw"):
                return number, best
            if first == second and rules.tie == "count-order":
                soonest = min(reached_at[side] for side in best)
                out = tuple(side for side in best if reached_at[side] == soonest)
                if len(out) == 1:
                    return number, out
    return None


def rounds(rules, events):
    """Each round of a game with hands and names: its dealer, plays, piles and score."""
    players, found = events[0]["players"], []
    sides = len(players) // (rules.team_size if rules.teams else 1)
    for event in events:
        if event["type"] == "round":
            table, dealer = set(event["table"]), players.index(event["dealer"])
            piles, scope, plays, taker = [set() for _ in range(sides)], [0] * sides, [], None
            assert not is_dealt_again(rules, table)
            if rules.opening_fifteen and sum(map(value, table)) in (15, 30):
                taker = (dealer + (rules.opening_fifteen_to == "leader")) % sides
                piles[taker], scope[taker], table = table, sum(map(value, table)) // 15, set()
        elif event["type"] == "deal":
            hands = {name: set(hand) for name, hand in event["hands"].items()}
        elif event["type"] == "play":
            player, card, take = event["player"], event["card"], set(event.get("take", []))
            side, last = players.index(player) % sides, len(plays) == 39 - rules.table_size
            scopa = is_scopa(rules, table, card, take, last)
            plays.append(
                {"player": player, "side": side, "card": card, "take": take, "scopa": scopa}
                | {"hand": set(hands[player]), "table": table, "last": last, "taker": taker}
                | {"piles": [set(pile) for pile in piles], "scope": list(scope)}
            )
            hands[player].remove(card)
            won = won_by(rules, table, card, take)
            table = (table | {card}) - won
            if won:
                piles[side] |= won
                scope[side] += scopa
                taker = side
            if last:
                if rules.leftovers == "dealer":
                    taker = dealer % sides
                if taker is not None:
                    piles[taker] |= table
                found.append(
                    {"dealer": dealer % sides, "plays": plays, "piles": piles}
                    | {"score": score(rules, piles, scope)}
                )
    return found


def best_margin(rules, side, hands, table, piles, scope, taker, only=None, worth=None):
    """Minimax for two players, with `side` to move. `only` forces its move.

    `worth` gives side 0 something else to play for than the margin, from both sides' points.
    """
    if not hands[side]:
        if rules.leftovers == "dealer":
            # The dealer plays last.
            taker = 1 - side
        piles = [pile | table if at == taker else pile for at, pile in enumerate(piles)]
        points = [sum(count.values()) for count in score(rules, piles, scope)]
        if worth:
            return worth(points) * (-1 if side else 1)
        return (points[side] - points[1 - side]) * (-1 if rules.lowest_wins else 1)
    margins = []
    for card, take in [only] if only else moves(rules, hands[side], table):
        held, won, made = list(hands), list(piles), list(scope)
        held[side] = hands[side] - {card}
        gain = won_by(rules, table, card, take)
        won[side] = piles[side] | gain
        made[side] += is_scopa(rules, table, card, take, not any(held))
        left = (table | {card}) - gain
        last = side if gain else taker
        margins.append(-best_margin(rules, 1 - side, held, left, won, made, last, worth=worth))
    return max(margins)
