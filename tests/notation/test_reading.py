"""Files as people save and type them."""

import datetime
import gzip
import io
import json
from pathlib import Path

import jsonschema
import openpyxl
import pytest

from scopa_logs import read, replay_events, validate
from scopa_logs.notation.input import stream
from tests.games import (
    ROOT,
    SAMPLES,
    errors_of,
    opening,
    plays_of,
    result_only,
    save,
    simulated,
    text_of,
)

GAME = simulated(seed=4)
TEXT = text_of(GAME)


def only_game(name, data=None, **options):
    if data is not None:
        Path(name).write_bytes(data if isinstance(data, bytes) else data.encode())
    (game,) = read(name, **options)
    return game


def shouted(event):
    return {
        f" {k.upper()} ": f" {v.upper()}" if k in ("type", "player", "card") else v
        for k, v in event.items()
    }


SAVED = {
    "bom": TEXT.encode("utf-8-sig"),
    "powershell": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without bom": TEXT.encode("utf-16-le"),
    "big-endian": TEXT.encode("utf-16-be"),
    "windows-1252": TEXT.encode("cp1252"),
    "old mac": TEXT.replace("\n", "\r").encode(),
    "blank lines": ("\n \n" + TEXT.replace("\n", "\n\n")).encode(),
    "no final newline": TEXT.rstrip().encode(),
    "gzip": gzip.compress(TEXT.encode("utf-16")),
    "array": json.dumps(GAME, indent=2).encode(),
    "array on one line": json.dumps(GAME).encode(),
    "pretty objects": "\n".join(json.dumps(event, indent=2) for event in GAME).encode(),
    "other case": text_of(map(shouted, GAME)).encode(),
    "decomposed accent": TEXT.replace('"player": "Niccolò"', '"player": "Niccolo\u0300"').encode(),
    "numbers in quotes": TEXT.replace('"format": 1', '"format": "1"')
    .replace(": 2}", ': "2"}')
    .encode(),
    "empty values": TEXT.replace(
        '"type": "play"', '"type": "play", "note": "", "meta": null'
    ).encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_events(way):
    game = only_game("game.json", SAVED[way])
    assert (game.problems, game.events()) == ([], GAME)


@pytest.mark.parametrize(
    ("written", "deck", "card"),
    [
        *[
            (text, None, "7D")
            for text in ("7d", "D7", "Sette di denari", "7 of coins", "coins-7", "7_ori")
        ],
        *[
            (text, None, "7D")
            for text in ("settebello", "siete de oros", "7♦", "7♦️", "SEVEN OF DIAMONDS")
        ],
        *[
            (text, None, "10S")
            for text in ("re di spade", "RS", "KS", "king of swords", "rey de espadas")
        ],
        ("AD", None, "1D"),
        ("FB", None, "8B"),
        ("CC", None, "9C"),
        ("sota de oros", None, "8D"),
        ("donna di cuori", None, "9C"),
        ("10♣", None, "10B"),
        ({"suit": "coins", "value": 7}, None, "7D"),
        ({"Suit": "B", "rank": "cavallo"}, None, "9B"),
        ("7C", "french", "7B"),
        ("JH", "french", "8C"),
        ("10 de copas", "spanish", "8C"),
        ("12C", "spanish", "10C"),
    ],
)
def test_card_spellings(written, deck, card):
    events = opening("2D 3D 4D 5D", "1C", rules="must_capture=false")
    events[-1]["card"] = written
    events[0]["deck"] = deck
    assert replay_events(events).events()[-1]["card"] == card


@pytest.mark.parametrize(
    ("table", "due"),
    [
        ("7H 7C KD 2S", ["7C", "7B", "10D", "2S"]),
        ("10D 11C 12B 2S", ["8D", "9C", "10B", "2S"]),
        ("7B 7C KD 2S", ["7B", "7C", "10D", "2S"]),
        ("7H 7B KD 2S", "French suit letter H"),
        ("11D 9B 3D 2S", "Spanish number 11"),
        ("7C KD 3D 2S", "too short to tell"),
        ("17 KD 3D 2S", "numbers the deck differently"),
    ],
)
def test_the_deck_is_told_from_the_game(table, due):
    game = replay_events(opening(table))
    if isinstance(due, list):
        assert game.events()[1]["table"] == due
    else:
        assert (game.problems[0].code, due in game.problems[0].message) == ("unknown-card", True)


def test_the_deck_option_applies_to_cards_that_look_canonical():
    assert (
        only_game(save("g.jsonl", opening("7C 2D 3D 2S")), deck="french").events()[1]["table"][0]
        == "7B"
    )


def dates_read(*dates, **options):
    games = read(save("g.jsonl", *(result_only([11, 7], date=date) for date in dates)), **options)
    return [g.events()[0]["date"] if g.status == "valid" else g.problems[0].message for g in games]


@pytest.mark.parametrize(
    "date",
    ["2026/3/14", "14/03/2026", "3/14/2026", "14.3.26", "14 marzo 2026", "Sat, March 14th, 2026",
     "14-Mar-26", "20260314", "2026-03-14T20:30:00+01:00", "14/03/2026 20:30",
     "14 de marzo de 2026"],
)  # fmt: skip
def test_dates(date):
    assert dates_read(date) == ["2026-03-14"]


def test_an_ambiguous_date_is_settled_or_refused():
    assert dates_read("03/04/2026", "25/04/2026")[0] == "2026-04-03"
    assert dates_read("03/04/2026", "04/25/2026")[0] == "2026-03-04"
    assert dates_read("03/04/2026", date_order="mdy") == ["2026-03-04"]
    assert "day first or month first" in dates_read("03/04/2026", "2026-04-25")[0]
    assert "day first or month first" in dates_read("03/04/2026", "25/04/2026", "04/25/2026")[0]
    assert "not a date" in dates_read("31/02/2026")[0]


def test_a_date_is_settled_by_a_distant_part_of_the_file(monkeypatch):
    monkeypatch.setattr(stream, "CHUNK_BYTES", 300)
    assert dates_read(*["03/04/2026"] * 20, "25/04/2026")[0] == "2026-04-03"


def test_cutting_a_file_into_blocks_changes_nothing(monkeypatch):
    games = [simulated("rounds=1", seed=seed) for seed in range(9)]
    games[6][10]["card"] = "7Z"
    games[2][5]["meta"] = {"type": "game"}
    Path("g.jsonl").write_bytes(text_of(*games).replace("\n", "\r\n").encode("utf-16"))
    monkeypatch.setattr(stream, "CHUNK_BYTES", 1002)
    verdict = validate("g.jsonl")
    assert (verdict.valid, errors_of(verdict)) == (8, [(6 * 46 + 11, "unknown-card")])


SHORTHAND = """\
# from paper
Giocatori: Anna, Niccolò
Event: Cup #3   # a comment
Rules: classic, target=16

Round 1 (Niccolò deals): 6B 1S 5C re-denari
Hands: 2C 7S 5D / ?
1. 7S x 6B + 1S, 3b 5Dx
4D 2C 9Cx3B+4D+2C
Note: well played
Conceded: anna
"""


def test_shorthand():
    game = only_game("g.txt", SHORTHAND)
    due = opening("", "7Sx6B+1S", "3B", "5Dx5C", "4D", "2C", "9Cx3B+4D+2C")
    assert (game.problems, plays_of(game.events())) == ([], plays_of(due))
    assert (game.rules, game.winners) == ("classic,target=16", ("Niccolò",))
    assert (game.events()[0]["event"], game.events()[-2]["note"]) == ("Cup #3", "well played")


@pytest.mark.parametrize(
    ("old", "new", "line", "code", "cause"),
    [
        ("3b 5Dx", "5B 5Dx", 8, "missed-capture", None),
        ("4D 2C", "4D 2Cx", 9, "bad-record", "it has none"),
        ("4D 2C", "4D* 2C", 9, "wrong-scopa", "leaves"),
        ("target=16", "target=x", 4, "bad-rules", "whole number"),
        ("Event:", "Evnt:", 3, "bad-record", "unknown heading"),
        (" / ?", "", 7, "bad-deal", "gives 1 for 2"),
        ("Conceded: anna", "Score: 3", 11, "bad-record", "not a score"),
    ],
)
def test_shorthand_errors_stand_at_the_line_typed(old, new, line, code, cause):
    problem = only_game("g.scopa", SHORTHAND.replace(old, new)).problems[0]
    if cause is None:
        assert (problem.line, code in problem.notes[0]) == (line, True)
        assert "write 5Dx5C or 5Dx5B" in problem.message
    else:
        assert (problem.line, problem.code, cause in problem.message) == (line, code, True)


SHEET = [
    ["Torneo di primavera"],
    [],
    ["Partita", "Smazzata", " Giocatore", "CARTA", "Presa", "Tavolo", "Arbitro"],
    [1, 1, "Anna", "sette di spade", "6B + asso di spade", "6B 1S 5C 10D", "x"],
    ["", "", "", "", "", "", ""],
    ["", "", "Niccolò", "3B", "-", "", ""],
    [1, 1, "anna", "5D", "5C", "", ""],
]


def sheet_file(rows, form):
    if form == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(data := io.BytesIO())
        return data.getvalue()
    return "".join(form.join(map(str, row)) + "\r\n" for row in rows).encode(
        "utf-16" if form == "\t" else "cp1252"
    )


@pytest.mark.parametrize("form", [",", ";", "\t", "|", "xlsx"])
def test_a_sheet_of_plays(form):
    game = only_game("sheet.txt", sheet_file(SHEET, form))
    assert (game.status, game.players) == ("valid", ("Anna", "Niccolò"))
    assert plays_of(game.events()) == [("7S", ["1S", "6B"]), ("3B", []), ("5D", ["5C"])]
    assert "id" not in game.events()[0]
    faulty = [*SHEET[:-1], [1, 1, "Anna", "5D", "5B", "", ""]]
    problem = only_game("sheet.txt", sheet_file(faulty, form)).problems[0]
    assert (problem.code, problem.line, problem.cell) == ("not-on-table", 7, "E7")


@pytest.mark.parametrize("form", [";", "xlsx"])
def test_a_sheet_of_results(form):
    day, later = "04/03/2026", "14/03/2026"
    if form == "xlsx":
        day, later = datetime.date(2026, 3, 4), datetime.date(2026, 3, 14)
    rows = [
        ["Data", "Squadra 1", "Squadra 2", "Punti 1", "Punti 2", "side 3", "points 3"],
        [day, "A & B", "C/D", 9, 12],
        [later, "A", "B", 11, 7, "C", 12],
        [later, "A", "B", 11, "sette"],
    ]
    Path("results.xlsx").write_bytes(sheet_file(rows, form))
    pairs, three, faulty = read("results.xlsx", rules="family")
    assert (pairs.players, pairs.winners) == (("A", "C", "B", "D"), ("C", "D"))
    assert (pairs.events()[0]["date"], three.winners) == ("2026-03-04", ("C",))
    assert (faulty.problems[0].cell, faulty.status) == ("E4", "broken")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("game,round,player,card,prise,table\n1,1,A,2C,,", "no column for take"),
        ("game,player,card,carta,take\n1,A,2C,2C,", "two columns"),
        ("player,table,card,take\nA,1C 2C 3C 4C,3B,1C,2C", "more cells"),
        ('player,card,take\nA,"2C,\nB,3C,', "quotes do not match"),
        ("a,b,c\n1,2,3", "no row has the headings"),
    ],
)
def test_a_doubtful_sheet_is_refused_with_its_cause(text, cause):
    Path("sheet.csv").write_text(text)
    (problem,) = validate("sheet.csv").problems
    assert cause in problem.message


def test_a_folder_passes_over_what_is_no_record(run):
    Path("club/.git").mkdir(parents=True)
    for name, data in {
        "README.md": TEXT,
        "logo.png": "\x89PNG\0",
        "notes.txt": "hi",
        ".git/x.jsonl": "{",
    }.items():
        Path("club", name).write_text(data)
    save("club/game.jsonl", GAME)
    ran = run("validate", "club", "club/game.jsonl")
    assert ran.out == "1 game: 1 valid, 0 irregular, 0 broken\n"
    assert "Passed over 3 files" in ran.err


def test_the_published_schema_is_current_and_fits_the_samples(run):
    schema = json.loads((ROOT / "schemas/event.schema.json").read_text())
    assert run("schema").json == schema, "run: scopa-logs schema > schemas/event.schema.json"
    validator = jsonschema.Draft202012Validator(schema)
    validator.check_schema(schema)
    for path in (SAMPLES / "presets").iterdir():
        for line in path.read_text().splitlines():
            validator.validate(json.loads(line))
    for wrong in ({"card": "7D"}, {"type": "play", "card": "7Z"}, {"type": "result"}):
        assert not validator.is_valid(wrong)


def test_pairs_and_loose_moves_in_shorthand():
    game = only_game("g.scopa", "Players: A & C, B & D\nResult: B & D 11, A & C 7")
    assert (game.players, game.winners) == (("A", "B", "C", "D"), ("B", "D"))
    game = only_game("g.scopa", "Players: A, B\nRound: 4B 3S 9C 2D\n7Dx 4B+3S 9Sx 2Bx scopa! 5C")
    assert [(e["card"], e.get("scopa")) for e in game.events()[2:]] == [
        ("7D", None),
        ("9S", None),
        ("2B", True),
        ("5C", None),
    ]


def test_a_results_sheet_repeats_its_date_and_skips_hidden_copies():
    book = openpyxl.Workbook()
    for row in (
        ["giorno", "side 1", "side 2", "punti 1", "punti 2"],
        ["14/03/2026", "A", "B", 11, 7],
        [None, "A + C", "B + D", 11, 2],
        [None, "Anna e Carla", "Bruno e Dario", 11, 2],
    ):
        book.active.append(row)
    book.copy_worksheet(book.active).sheet_state = "hidden"
    book.save("r.xlsx")
    _, pairs, in_words = read("r.xlsx")
    assert (pairs.events()[0]["date"], len(pairs.players)) == ("2026-03-14", 4)
    assert in_words.players == ("Anna", "Bruno", "Carla", "Dario")


def test_a_name_without_a_dot_has_no_ending():
    save("g.jsonl", simulated())
    Path("scopa").write_text("exec scopa-logs validate .")
    assert validate(".").ok


@pytest.mark.parametrize(
    ("brackets", "dealer"),
    [("Dealer deals", "Dealer"), ("dealer: Dealer", "Dealer"), ("mazziere Bob", "Bob")],
)
def test_a_player_may_be_called_dealer(brackets, dealer):
    game = only_game("g.scopa", f"Players: Dealer, Bob\nRound ({brackets}): 1D 2D 3D 4D")
    assert game.events()[1]["dealer"] == dealer


def test_a_concession_names_no_winner_among_four_who_play_singly_by_the_option():
    text = "Players: A, B, C, D\nConceded: A"
    assert only_game("g.scopa", text).winners == ("B", "D")
    assert "needs its winner" in only_game("g.scopa", text, rules="family").problems[0].message


def test_a_flat_log_of_plays_may_name_its_players_in_two_keys():
    row = {"players": "A, B", "player1": "A", "card": "7D", "table": "8C 1D 2D 3D"}
    assert only_game("f.log", json.dumps(row)).status == "valid"
