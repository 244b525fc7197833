"""Generated games in the shapes that logs come in. They are kept in build/bench."""

import datetime
import json
import random
import re
from pathlib import Path

from benchmarks.measuring import tool
from scopa_logs.analysis.executors import on_threads
from scopa_logs.jobs.analyze import Analysis
from scopa_logs.store import connection, tables
from scopa_logs.store.filters import Filters

FOLDER = Path(__file__).parent.parent / "build" / "bench"
_REALLY_GRADED = 500


def games_file(games):
    path = FOLDER / f"{games}.jsonl"
    if not path.exists():
        tool("simulate", "--games", games, "--bots", "random,greedy", "--output", path)
    return path


def _each_game(path):
    return [f'{{"type":"game"{rest}' for rest in path.read_text().split('{"type":"game"')[1:]]


def small_files(path):
    folder = path.with_suffix("")
    folder.mkdir(exist_ok=True)
    for number, text in enumerate(_each_game(path)):
        (folder / f"{number:05}.jsonl").write_text(text)
    return folder


def _rewritten(path, label, change):
    target, rng = path.with_suffix(f".{label}.jsonl"), random.Random(0)
    target.write_text("".join(change(text, rng) for text in _each_game(path)))
    return target


def many_names(path):
    def rename(text, rng):
        one, other = rng.sample(range(1000), 2)
        return text.replace('"random"', f'"bot-{one}"').replace('"greedy"', f'"bot-{other}"')

    return _rewritten(path, "names", rename)


def club_season(path, members):
    """The games among so many members, on 40 weekly evenings. Every tenth evening is a cup."""

    def at_the_club(text, rng):
        one, other = rng.sample(range(members), 2)
        text = text.replace('"random"', f'"bot-{one}"').replace('"greedy"', f'"bot-{other}"')
        header, events = text.split("\n", 1)
        week = rng.randrange(40)
        occasion = {
            "date": str(datetime.date(2026, 1, 2) + datetime.timedelta(weeks=week)),
            "event": f"Cup {week // 10 + 1}" if week % 10 == 9 else "League",
        }
        return json.dumps(json.loads(header) | occasion) + "\n" + events

    return _rewritten(path, "club", at_the_club)


def with_meta(path):
    def timed(text, rng):
        return re.sub('"card"', lambda _: f'"meta":{{"ms":{rng.randrange(10**6)}}},"card"', text)

    return _rewritten(path, "meta", timed)


def lower_case(path):
    return _rewritten(path, "lower", lambda text, _: text.lower())


def _nested(text, with_tables):
    """A game as an app might log it: one object, with a list of turns for each round."""
    header, *events = map(json.loads, text.splitlines())
    rounds = []
    for event in events:
        if event["type"] == "round":
            table = event["table"]
            rounds.append({"opening": table, "turns": []})
        elif event["type"] == "deal":
            hands = event["hands"]
        elif event["type"] == "play":
            player, card, take = event["player"], event["card"], event.get("take", [])
            turn = {"who": player, "card": card, "won": take}
            if with_tables:
                turn |= {"opening": table, "hand": hands[player]}
            rounds[-1]["turns"].append(turn)
            hands[player] = [held for held in hands[player] if held != card]
            table = [lying for lying in table if lying not in take] if take else [*table, card]
    return json.dumps({"match": header["id"], "hands": rounds}) + "\n"


NESTED_COLUMNS = ("game=match", "player=who", "take=won", "table=opening")


def nested(path, with_tables=False):
    """`with_tables` adds the table and the hand, which are both checked, to each turn."""
    label = "tables" if with_tables else "nested"
    return _rewritten(path, label, lambda text, _: _nested(text, with_tables))


def results_sheet(results):
    """A hundred results on each weekly evening, among 200 members, under Italian headings."""
    rng = random.Random(0)
    rows = ["Data;Giocatore 1;Giocatore 2;Punti 1;Punti 2"]
    for number in range(results):
        date = datetime.date(2020, 1, 3) + datetime.timedelta(weeks=number // 100)
        one, other = rng.sample(range(200), 2)
        rows.append(f"{date:%d/%m/%Y};Socio {one};Socio {other};11;{rng.randrange(10)}")
    path = FOLDER / f"{results}.csv"
    path.write_text("\n".join(rows))
    return path


def as_if_graded(db, games):
    """Grade a few games and copy their grades to the rest: nonsense, but of the right size."""
    analysis = Analysis(db, Filters(), "quick")
    analysis.due = list(range(1, _REALLY_GRADED + 1))
    with on_threads(None) as mapper:
        analysis.run(mapper, lambda games: None)
    with connection.writing(db) as database:
        for shift in range(_REALLY_GRADED, games, _REALLY_GRADED):
            for table in ("_analyses", "_decisions"):
                database.run(f"""
                    INSERT INTO {table} SELECT * REPLACE (game_key + {shift} AS game_key)
                    FROM {table} WHERE game_key <= {_REALLY_GRADED}
                """)
        tables.add(database, tables.OF_GRADES, range(_REALLY_GRADED + 1, games + 1))
