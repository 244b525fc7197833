"""Games as apps log them, and sheets as clubs keep them."""

import json
from pathlib import Path

import openpyxl


def rounds_of(events):
    """Each round's opening table, and its turns with the table before and after each."""
    rounds = []
    for event in events:
        if event["type"] == "round":
            table = event.get("table", [])
            rounds.append({"opening": table, "turns": []})
        elif event["type"] == "play":
            card, take = event["card"], event.get("take") or []
            after = [lying for lying in table if lying not in take] if take else [*table, card]
            turn = {"who": event["player"], "card": card, "won": take}
            rounds[-1]["turns"].append(turn | {"before": table, "after": after})
            table = after
    return rounds


def turns_of(events, *keys):
    """Every turn of a game, with only these keys."""
    return [only(turn, *keys) for each in rounds_of(events) for turn in each["turns"]]


def only(fields, *keys):
    return {key: fields[key] for key in keys}


def nested(events, *keys, **header):
    hands = [
        {"opening": each["opening"], "turns": [only(turn, *keys) for turn in each["turns"]]}
        for each in rounds_of(events)
    ]
    return {**header, "hands": hands}


def save_lines(name, values):
    Path(name).write_text("".join(json.dumps(value) + "\n" for value in values))
    return name


def save_json(name, value, indent=None):
    Path(name).write_text(json.dumps(value, indent=indent))
    return name


def save_csv(name, *lines):
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return name


def save_book(name, merged=(), hidden=(), **tabs):
    """Each tab is a list of rows. `merged` has the ranges of the first."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
        if title in hidden:
            tab.sheet_state = "hidden"
    for cells in merged:
        book.worksheets[0].merge_cells(cells)
    book.save(name)
    return name


def history(events):
    """The opening tables and the plays, in a form that compares."""
    return [
        sorted(event.get("table", []))
        if event["type"] == "round"
        else (event["card"], sorted(event.get("take") or []))
        for event in events
        if event["type"] in ("round", "play")
    ]
