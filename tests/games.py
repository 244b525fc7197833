"""Games for tests, and ways to write them."""

import json
import sys
from pathlib import Path

from scopa_logs.analysis.bots import Simulation
from scopa_logs.notation.rules_text import rules_for

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "sample_games"
COMMAND = [sys.executable, "-m", "scopa_logs"]
NAMES = ("Anna", "Niccolò", "Carla", "Dario")
SIX = (*NAMES, "Elena", "Fabio")
# Every preset, and every option away from its default, with a number of players.
RULE_SETS = [
    *((preset, n) for preset in ("classic", "family", "boxed", "escoba") for n in (2, 3, 4)),
    ("scopone", 4),
    ("scientifico", 4),
    ("target=3,tie=draw", 2),
    ("target=2,tie=count-order", 2),
    ("target=2,tie=count-order,napola=true", 3),
    ("rounds=2,rotation=previous", 3),
    ("teams=false,primiera=most-suits,rotation=any", 4),
    ("hand_size=4,table_size=8,kings_redeal=false", 2),
    ("hand_size=18,rounds=1", 2),
    ("priority=fewest,rebello=true", 2),
    ("priority=none,must_capture=false", 2),
    ("capture=fifteen,opening_fifteen=true", 2),
    ("escoba,priority=fewest,ace_takes_all=true", 3),
    ("ace_takes_all=true,last_scopa=true", 2),
    ("ace_takes_all=true,ace_scopa=false,primiera=sum", 2),
    ("napola=true,primiera=sevens", 4),
    ("chkobba,low_redeal=true,table_size=2,hand_size=1,target=5,win_by=3", 2),
    ("escoba,primiera=setenta,most_sevens=true,all_sevens=true,opening_fifteen_to=leader", 2),
    ("coin_points=true,leftovers=dealer,target=16", 3),
    ("ace_takes_all=true,ace_past_ace=true,ace_takes_itself=true,leftovers=dealer", 2),
    ("ace_takes_all=true,ace_past_ace=true,ace_scopa=false,all_coins_wins=true,target=31", 2),
    ("max_take=2,priority=none,ace_takes_all=true,ace_takes_itself=true", 4),
    ("escoba,max_take=1,target=5", 2),
    ("lowest_wins=true,win_by=2", 2),
    ("lowest_wins=true,target=4", 3),
    ("bga", 2),
    ("bga,target=5", 6),
    ("classic,target=7", 6),
    ("escoba,teams=true,team_size=3,hand_size=6,target=7", 6),
    ("classic,hand_size=4,table_size=0,target=4", 5),
]


def after(preamble):
    """The command, in a process that has first run this code."""
    return [sys.executable, "-c", f"{preamble}\nfrom scopa_logs.cli.process import run; run()"]


def simulated(rules="classic", players=2, seed=1, bot="random", **header):
    """A game's events. A heading of None is left out."""
    names = SIX[:players] if isinstance(players, int) else tuple(players)
    events = Simulation(rules_for(rules, len(names)), (bot,) * len(names), names, seed).game(1)
    events[0] = {key: held for key, held in (events[0] | header).items() if held is not None}
    return events


def opening(table, *moves, rules="classic", players=2, hands=None):
    """The start of a game. Moves are like `7S` and `7Sx6B+1S`."""
    events = [
        {"type": "game", "players": list(SIX[:players]), "rules": rules},
        {"type": "round", "table": table.split()},
    ]
    if hands:
        dealt = {name: hand.split() for name, hand in zip(SIX, hands, strict=False)}
        events.append({"type": "deal", "hands": dealt})
    for move in moves:
        card, _, take = move.partition("x")
        events.append({"type": "play", "card": card, "take": take.split("+") if take else []})
    return events


def result_only(points, players=NAMES[:2], **header):
    totals = dict(zip(players, points, strict=False))
    return [
        {"type": "game", "players": list(players), **header},
        {"type": "result", "totals": totals},
    ]


def without(events, *kinds):
    return [event for event in events if event["type"] not in kinds]


def text_of(*games):
    return "".join(json.dumps(e, ensure_ascii=False) + "\n" for events in games for e in events)


def save(name, *games):
    Path(name).write_text(text_of(*games), encoding="utf-8")
    return name


def plays_of(events):
    return [(e["card"], sorted(e.get("take") or [])) for e in events if e["type"] == "play"]


def errors_of(found):
    """The line and code of each error of a game or a verdict."""
    return [(one.line, one.code) for one in found.problems if one.severity == "error"]
