"""Scopa by brute force on strings, written from the rules and sharing no code with the product."""

from itertools import combinations

DECK = [f"{value}{suit}" for value in range(1, 11) for suit in "DCSB"]
PRIMIERA = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12, 8: 10, 9: 10, 10: 10}


def value(card):
    return int(card[:-1])


def ace_sweep(rules, table, card):
    return rules.ace_takes_all and value(card) == 1 and table and 1 not in map(value, table)


def captures(rules, table, card):
    if ace_sweep(rules, table, card):
        return [set(table)]
    need = 15 - value(card) if rules.capture == "fifteen" else value(card)
    small = [one for one in table if value(one) <= need]
    found = [
        set(some)
        for size in range(1, min(len(small), 9) + 1)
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
    return sum(max((PRIMIERA[value(c)] for c in pile if c[-1] == s), default=0) for s in "DCSB")


def score(rules, piles, scope):
    """Each side's points by category."""

    def alone_ahead(measure):
        measures = [measure(pile) for pile in piles]
        return [int(sum(other >= own for other in measures) == 1) for own in measures]

    def suits(pile):
        return len({card[-1] for card in pile})

    def extras(pile):
        run = next(n for n in range(11) if f"{n + 1}D" not in pile)
        return run * (rules.napola and run >= 3) + (rules.rebello and "10D" in pile)

    primiera = {
        "all-suits": lambda pile: primiera_sum(pile) * (suits(pile) == 4),
        "most-suits": lambda pile: (suits(pile), primiera_sum(pile)),
        "sum": primiera_sum,
        "sevens": lambda pile: sum(value(card) == 7 for card in pile),
    }
    columns = {
        "cards": alone_ahead(len),
        "coins": alone_ahead(lambda pile: sum(card[-1] == "D" for card in pile)),
        "settebello": [int("7D" in pile) for pile in piles],
        "primiera": alone_ahead(primiera[rules.primiera]),
        "extras": list(map(extras, piles)),
        "scope": scope,
    }
    return [dict(zip(columns, side, strict=True)) for side in zip(*columns.values(), strict=True)]


def rounds(rules, events):
    """Each round of a game with hands and names: its dealer, plays, piles and score."""
    players, found = events[0]["players"], []
    sides = 2 if rules.teams else len(players)
    for event in events:
        if event["type"] == "round":
            table, dealer = set(event["table"]), players.index(event["dealer"])
            piles, scope, plays, taker = [set() for _ in range(sides)], [0] * sides, [], None
            if rules.opening_fifteen and sum(map(value, table)) in (15, 30):
                taker = dealer % sides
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
            table = table - take if take else table | {card}
            if take:
                piles[side] |= take | {card}
                scope[side] += scopa
                taker = side
            if last:
                if taker is not None:
                    piles[taker] |= table
                found.append(
                    {"dealer": dealer % sides, "plays": plays, "piles": piles}
                    | {"score": score(rules, piles, scope)}
                )
    return found


def best_margin(rules, side, hands, table, piles, scope, taker, only=None):
    """Minimax for two players, with `side` to move. `only` forces its move."""
    if not hands[side]:
        piles = [pile | table if at == taker else pile for at, pile in enumerate(piles)]
        points = [sum(count.values()) for count in score(rules, piles, scope)]
        return points[side] - points[1 - side]
    margins = []
    for card, take in [only] if only else moves(rules, hands[side], table):
        held, won, made = list(hands), list(piles), list(scope)
        held[side] = hands[side] - {card}
        won[side] = piles[side] | take | {card} if take else piles[side]
        made[side] += is_scopa(rules, table, card, take, not any(held))
        left = table - take if take else table | {card}
        margins.append(
            -best_margin(rules, 1 - side, held, left, won, made, side if take else taker)
        )
    return max(margins)
