"""Whatever stands in a file is in a game that was counted, or is counted as passed over."""

import json
import random
from pathlib import Path

import pytest

from scopa_logs import read, write
from scopa_logs.notation.formats import FORMATS
from tests.bga import SiteLog
from tests.games import save, simulated, text_of
from tests.logs import rounds_of, save_book, save_csv, save_json, save_lines, turns_of

GAMES = [simulated(seed=seed) for seed in (1, 2)]
PLAYS = sum(event["type"] == "play" for events in GAMES for event in events)
SEEDS = range(8)


def among(rows, strays, seed):
    """The rows, with some of the strays put in anywhere."""
    rng, mixed = random.Random(seed), list(rows)
    for stray in rng.choices(strays, k=7):
        mixed.insert(rng.randrange(len(mixed) + 1), stray)
    return mixed


def accounted_for(run, name, event_type, rows_each=1):
    """The rows that became events, and those that the output counts, in a file without errors."""
    output = run("validate", name, "--format", "json").json
    events = [event for game in read(name) for event in game.events()]
    used = rows_each * sum(event["type"] == event_type for event in events)
    shown = run("validate", name).err
    assert [count for count in output["skipped"].values() if f"over {count:,} " not in shown] == []
    return used + sum(output["skipped"].values())


def log_rows(events, number):
    turns = turns_of(events, "who", "card", "won")
    return [
        {"game": f"g{number}", "player": t["who"], "card": t["card"], "take": t["won"]}
        for t in turns
    ]


STRAY_OBJECTS = [{"kind": "deal"}, {"player": "Anna"}, {"card": None, "take": ["7D"]}, {}]


def flat_log(run, seed):
    rows = among(
        [row for n, game in enumerate(GAMES) for row in log_rows(game, n)], STRAY_OBJECTS, seed
    )
    return accounted_for(run, save_lines("a.log", rows), "play"), len(rows)


def nested_log(run, seed):
    games, count = [], 0
    for events in GAMES:
        rows = iter(log_rows(events, 0))
        hands = []
        for each in rounds_of(events):
            turns = [
                {key: held for key, held in next(rows).items() if key != "game"}
                for _ in each["turns"]
            ]
            hands.append({"turns": among(turns, [*STRAY_OBJECTS, "pass", 3], seed)})
            count += len(hands[-1]["turns"])
        games.append({"hands": [*hands, {"turns": [{"crad": "7D"}]}]})
    name = (
        save_lines("a.jsonl", [*games, {"summary": 2}])
        if seed % 2
        else save_json("a.json", [*games, {}], 1)
    )
    return accounted_for(run, name, "play"), count + len(games) + 1


def log_of_results(run, seed):
    result = {"side 1": "A", "side 2": "B", "points 1": 11, "points 2": 4}
    rows = among([result] * 5, [*STRAY_OBJECTS, {"side 1": "A", "side 2": "B"}], seed)
    return accounted_for(run, save_json("a.json", {"results": rows}), "result"), len(rows)


PLAY_HEADINGS = "game;player;card;take;referee"
SHEETS = {
    "plays": (
        PLAY_HEADINGS,
        [
            f"{row['game']};{row['player']};{row['card']};{' '.join(row['take'])}"
            for number, events in enumerate(GAMES)
            for row in log_rows(events, number)
        ],
        [";Anna", ";;;;Bruno", ";;-;-", PLAY_HEADINGS],
        ("play", 1),
    ),
    "results": (
        "date;side 1;side 2;points 1;points 2;referee",
        ["14/03/2026;A;B;11;4"] * 5,
        [
            "Total;;;55;20",
            ";A;bye",
            ";A;B",
            "Evening of 20 March 2026",
            ";;;;;Bruno",
            ";A",
            "15/03/2026",
        ],
        ("result", 1),
    ),
    "rounds": (
        "smazzata;side 1;side 2;score",
        ["1;A;B;6-0", "2;A;B;5-1"] * 3,
        ["Totale;;;11-1", "3;A;B", "3"],
        ("score", 1),
    ),
    "scoresheet": (
        "round;side;cards;coins;settebello;primiera;scope;referee",
        ["1;A;x;x;x;x;2", "1;B", "2;A;x;x;x;x;1", "2;B"] * 3,
        ["Total;A;2;2;2;2;3", ";Total;2", ";;;;;;;Bruno"],
        ("score", 2),
    ),
}


def sheet_lines(kind, seed):
    headings, rows, strays, _ = SHEETS[kind]
    return ["The club", headings, *among(rows, strays, seed)]


def csv_sheet(run, seed):
    kind = list(SHEETS)[seed % len(SHEETS)]
    lines = sheet_lines(kind, seed)
    return accounted_for(run, save_csv("a.csv", *lines), *SHEETS[kind][3]), len(lines) - 1


def workbook(run, seed):
    kind = list(SHEETS)[seed % len(SHEETS)]
    rows = [line.split(";") for line in sheet_lines(kind, seed)]
    renamed = {"g0": "h0", "g1": "h1", "B": "Z"}
    others = [[renamed.get(cell, cell) for cell in row] for row in rows]
    book = save_book("a.xlsx", hidden=["C"], A=rows, B=[["Fees"]], C=rows, D=[], E=others)
    return accounted_for(run, book, *SHEETS[kind][3]), 2 * (len(rows) - 1) + 3


def notation(save_games, strays):
    """These formats pass nothing over: a stray line is an error, and its game is counted."""

    def check(run, seed):
        lines = Path(name := save_games()).read_text("utf-8").split("\n")
        whole = accounted_for(run, name, "play")
        place = random.Random(seed).randrange(5, len(lines) - 5)
        lines.insert(place, strays[seed % len(strays)])
        Path(name).write_text("\n".join(lines), "utf-8")
        output = run("validate", name, "--format", "json", code=1).json
        assert output["broken"] >= 1
        return whole, PLAYS

    return check


def as_shorthand():
    write(read(save("a.jsonl", *GAMES)), "a.scopa")
    return "a.scopa"


def as_array():
    lines = text_of(*GAMES).splitlines()
    Path("a.json").write_text("[\n" + ",\n".join(lines) + "\n]", "utf-8")
    return "a.json"


def site_log(run, seed):
    """It passes nothing over either: an unknown event is an error."""
    events = simulated("bga", seed=seed)
    log = SiteLog(events)
    whole = accounted_for(run, log.save("a.json"), "play")
    random.Random(seed).choice(log.packets)["data"].append({"type": "cardReturned"})
    assert run("validate", log.save("a.json"), "--format", "json", code=1).json["broken"] == 1
    return whole, sum(event["type"] == "play" for event in events)


STRAY_LINES = [json.dumps(stray) for stray in STRAY_OBJECTS] + ["7D"]
READERS = {
    "bga": [site_log],
    "log": [flat_log, nested_log, log_of_results],
    "csv": [csv_sheet],
    "xlsx": [workbook],
    "jsonl": [notation(lambda: save("a.jsonl", *GAMES), STRAY_LINES)],
    "json": [notation(as_array, STRAY_LINES)],
    "shorthand": [notation(as_shorthand, ["a title", "Plays: 7D", "7D#8C", "12"])],
}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("format", [format.name for format in FORMATS])
def test_nothing_is_left_out_without_being_counted(run, format, seed):
    for reader in READERS[format]:
        accounted, written = reader(run, seed)
        assert accounted == written, reader.__name__
