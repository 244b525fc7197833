"""How often the hint names the line and the correction of one slip in a game without hands."""

from collections import Counter
from random import Random

from scopa_logs import replay_events
from scopa_logs.analysis.simulation import Simulation
from scopa_logs.game.cards import NAMES
from scopa_logs.game.rules_spec import rules_for

KINDS = ("card played", "card taken", "card on the table", "forgotten capture")


def spoil(events, kind, dice):
    """Make one slip. Returns the words that a right hint begins with."""
    key = {"card played": "card", "card on the table": "table"}.get(kind, "take")
    at = dice.choice([at for at, event in enumerate(events) if event.get(key)])
    event = events[at]
    meant = event[key] if key == "card" else dice.choice(event[key])
    typed = dice.choice([name for name in NAMES if name != meant])
    if key != "take":
        event[key] = typed if key == "card" else [typed if c == meant else c for c in event[key]]
        return f"line {at + 1} has {meant} in place of {typed}"
    right = f"line {at + 1} reads {event['card']}x{'+'.join(event['take'])}"
    event["take"] = (
        [typed if c == meant else c for c in event["take"]] if kind == "card taken" else []
    )
    return f"{right},"


def measure(games, claims=True):
    """Counts of right, wrong and absent hints. Each kind of slip has a quarter of the games."""
    counts, seed = Counter(), 0
    while counts["games"] < games:
        seed += 1
        dice, kind = Random(seed), KINDS[counts["games"] % len(KINDS)]
        seats = dice.choice([2, 2, 3, 4])
        bots = tuple(dice.choices(["random", "greedy"], k=seats))
        events = Simulation(rules_for("classic", seats), bots, tuple("ABCD"[:seats]), seed).game(1)
        left_out = ("deal",) if claims else ("deal", "score", "result")
        events = [
            {k: v for k, v in e.items() if k != "scopa"}
            for e in events
            if e["type"] not in left_out
        ]
        right = spoil(events, kind, dice)
        game = replay_events(events)
        if game.status == "valid":
            continue
        hints = [
            one.hint
            for one in game.problems
            if (one.hint or "").startswith("the round is valid if")
        ]
        first = bool(hints) and hints[0].startswith(f"the round is valid if {right}")
        counts["games"] += 1
        counts["right" if first else "wrong" if hints else "no hint"] += 1
        counts["wrong, but with the right one among the others"] += not first and any(
            right in h for h in hints
        )
    return counts


if __name__ == "__main__":
    print("with each round's score:", dict(measure(500)))
    print("with plays alone:", dict(measure(500, claims=False)))
