"""Games as a paper scoresheet has them."""

from scopa_logs.notation.rules_text import rules_for
from tests import naive
from tests.games import NAMES

# Nine rounds of two pairs, which end 21-19 in a game to 21.
EVENING = [
    ("coins settebello", "cards primiera scope=1"),
    ("cards primiera", "settebello"),
    ("cards coins settebello primiera napola=4", ""),
    ("", "cards coins settebello primiera"),
    ("settebello scope=1", "coins"),
    ("cards", "settebello primiera scope=2"),
    ("coins primiera", "cards settebello"),
    ("settebello", "cards coins primiera"),
    ("cards settebello primiera", "coins"),
]


def detail_of(marks):
    """From marks such as `cards scope=2`."""
    words = (mark.partition("=") for mark in marks.split())
    return {key: int(count) if count else True for key, _, count in words}


def score(*marks, points=None, names=NAMES):
    """A round's score, from each side's marks. By default the points are their sum."""
    detail = {name: detail_of(theirs) for name, theirs in zip(names, marks, strict=False)}
    points = points or [sum(theirs.values()) for theirs in detail.values()]
    return {"type": "score", "points": dict(zip(names, points, strict=False)), "detail": detail}


def sheet(*scores, players=NAMES[:2], **header):
    return [{"type": "game", "players": list(players), **header}, *scores]


def evening(**header):
    players = ("Gino", "Peppe", "Rosa", "Lina")
    scores = [score(*marks, names=players) for marks in EVENING]
    return sheet(*scores, players=players, rules="scientifico,target=21,napola=true", **header)


COUNTED = ("scope", "napola", "coin_points")


def details_of(events):
    """The detail of each round of a game with plays, by the plain rules of `naive`."""
    players = events[0]["players"]
    rules = rules_for(events[0]["rules"], len(players))
    for played in naive.rounds(rules, events):
        yield {
            name: {key: won if key in COUNTED else bool(won) for key, won in points.items()}
            for name, points in zip(players, played["score"], strict=False)
        }


def with_detail(events):
    """A game with plays, whose scores also say what was scored for."""
    details = details_of(events)
    return [e | {"detail": next(details)} if e["type"] == "score" else e for e in events]


def as_scoresheet(events, dealers=False):
    """A game with plays, as it would have been kept on paper."""
    kept = []
    for event in with_detail(events):
        if event["type"] == "round" and dealers:
            kept.append({"type": "round", "dealer": event["dealer"]})
        elif event["type"] in ("game", "score"):
            kept.append(event)
    return kept
