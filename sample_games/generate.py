"""Write the sample games again: python sample_games/generate.py"""

import datetime
import gzip
from itertools import combinations, count
from pathlib import Path
from random import Random

from scopa_logs.analysis.bots import Simulation
from scopa_logs.game.cards import names
from scopa_logs.game.rules import PRESETS
from scopa_logs.notation.formats import WRITABLE
from scopa_logs.notation.record import Record
from scopa_logs.notation.rules_text import fewest_players, rules_for
from scopa_logs.replay.referee import replay
from tests.bga import SiteLog

HERE = Path(__file__).parent
# The players are bots, named after winds.
BOTS = {
    "Tramontana": "search",
    "Maestrale": "distracted",
    "Grecale": "distracted",
    "Libeccio": "greedy",
    "Scirocco": "greedy",
    "Ostro": "random",
}
EVENT = "Generated spring season"
FIRST_EVENING = datetime.date(2026, 1, 9)
seeds = count(1)
# The games of any further presets are made last, so that every other file keeps its seed.
FIRST_PRESETS = 6


def game(game_id, players, rules="classic", **headings):
    bots = tuple(BOTS[player] for player in players)
    events = Simulation(rules_for(rules, len(players)), bots, tuple(players), next(seeds)).game(1)
    events[0] |= {"id": game_id, **headings}
    return events


def save(name, games, format_name="jsonl"):
    format = WRITABLE[format_name]
    written = (format.write(events, number) for number, events in enumerate(games, 1))
    (HERE / name).write_bytes(format.preamble + b"".join(written))


def season():
    rng = Random(1)
    tables = [pair[::way] for way in (1, -1, 1) for pair in combinations(BOTS, 2)]
    tables += [rng.sample(list(BOTS), 4) for _ in range(3)]
    rng.shuffle(tables)
    for number, players in enumerate(tables):
        date = FIRST_EVENING + datetime.timedelta(weeks=number // 3)
        yield game(f"spring-{number + 1:02}", players, date=date.isoformat(), event=EVENT)


def without(events, *kinds):
    return [event for event in events if event["type"] not in kinds]


def one_round(game_id, rules="classic"):
    return game(game_id, ["Libeccio", "Scirocco"], f"{rules},rounds=1")


def faulty():
    events = without(one_round("mistyped-card"), "deal")
    laid = next(e for e in events[20:] if e["type"] == "play" and "take" not in e)
    laid["card"] = events[1]["table"][0]
    save("faulty/mistyped-card.jsonl", [events])

    events = one_round("forgotten-capture")
    del next(e for e in events[10:] if "take" in e and "scopa" not in e)["take"]
    save("faulty/forgotten-capture.jsonl", [events])

    events = one_round("missing-play")
    del events[12]
    save("faulty/missing-play.jsonl", [events])

    events = one_round("miscounted")
    events[-2]["points"]["Libeccio"] += 1
    save("faulty/miscounted.jsonl", [events])

    while True:
        events = one_round("house-rule", "priority=none")
        del events[0]["rules"]["priority"]
        if replay(Record.of_events(events)).errors:
            return save("faulty/house-rule.jsonl", [events])


def typed():
    events = game("paper-1", ["Maestrale", "Libeccio"], date="2026-05-08")
    save("typed/evening.scopa", [without(events, "deal")], "shorthand")
    rows = ["game,round,player,card,take,table,event"]
    events = game("sheet-1", ["Grecale", "Scirocco"])
    for played in replay(Record.of_events(events)).rounds:
        for index, play in enumerate(played.state.plays):
            player = events[0]["players"][play.seat]
            table = play.table if index == 0 else 0
            cells = [" ".join(names(cards)) for cards in (play.move.card, play.move.take, table)]
            event = "Generated sheet" if len(rows) == 1 else ""
            rows.append(",".join(["sheet-1", str(played.number), player, *cells, event]))
    (HERE / "typed/plays.csv").write_text("\n".join(rows) + "\n")
    rows = ["date,side 1,side 2,points 1,points 2,event"]
    for day, players in enumerate([list(BOTS)[:2], list(BOTS)[2:4], list(BOTS)[2:]], 15):
        totals = game("", players)[-1]["totals"].values()
        cells = [" & ".join(players[0::2]), " & ".join(players[1::2]), *map(str, totals)]
        rows.append(",".join([f"2026-05-{day}", *cells, "Generated results"]))
    (HERE / "typed/results.csv").write_text("\n".join(rows) + "\n")


def preset_game(preset):
    players = list(BOTS)[1 : 1 + (3 if preset == "family" else fewest_players(preset))]
    save(f"presets/{preset}.jsonl", [game(f"{preset}-1", players, preset, date="2026-05-01")])


def site_log():
    archive = SiteLog(game("", ["Libeccio", "Scirocco"], "bga")).archive().encode()
    (HERE / "board-game-arena.json.gz").write_bytes(gzip.compress(archive, mtime=0))


def main():
    save("season.jsonl", season())
    presets = [preset for preset in PRESETS if preset != "bga"]
    for preset in presets[:FIRST_PRESETS]:
        preset_game(preset)
    watched = game("watched-1", ["Tramontana", "Libeccio"], date="2026-05-02")
    save("spectator.jsonl", [without(watched, "deal")])
    save("unfinished.jsonl", [game("under-way", ["Grecale", "Ostro"], date="2026-05-22")[:17]])
    faulty()
    typed()
    for preset in presets[FIRST_PRESETS:]:
        preset_game(preset)
    site_log()


if __name__ == "__main__":
    main()
