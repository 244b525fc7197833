"""Canonical events as JSON Lines, shorthand or a sheet of plays."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from scopa_logs.game.rules import format_spec
from scopa_logs.game.rules_spec import rules_for
from scopa_logs.notation import jsonl
from scopa_logs.notation.events import Event
from scopa_logs.notation.typed import write_names, write_points, write_text, write_winner
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.text import as_cell

FORMATS = ("jsonl", "shorthand", "csv")
_SUFFIXES = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".scopa": "shorthand",
    ".txt": "shorthand",
    ".csv": "csv",
}
_COLUMNS = (
    *("game", "round", "player", "card", "take", "table", "dealer", "scopa", "players", "date"),
    *("time", "event", "site", "rules", "round score", "game result", "game winner", "conceded"),
    *("note", "exact id"),
)


def format_for(path: Path) -> str:
    """The format that a file's name asks for."""
    if form := _SUFFIXES.get(Path(path.name.lower().removesuffix(".gz")).suffix):
        return form
    raise ScopaError(f"{path}: end the name in .jsonl, .scopa or .csv, or give the format")


def opening(form: str) -> bytes:
    """What stands before the first game. Excel needs the BOM to read UTF-8."""
    return f"\ufeff{','.join(_COLUMNS)}\r\n".encode() if form == "csv" else b""


def write_game(form: str, events: Sequence[Event], number: int) -> bytes:
    """Game `number` of a file, from 1. Outside JSON Lines every round must name its dealer."""
    if form == "jsonl":
        return jsonl.write_game(events)
    if form == "shorthand":
        return "".join(_shorthand(events)).encode()
    text = io.StringIO()
    sheet = csv.DictWriter(text, _COLUMNS)
    for row in _rows(events, number):
        sheet.writerow({key: as_cell(str(cell)) for key, cell in row.items()})
    return text.getvalue().encode()


def left_out(form: str, events: Sequence[Event]) -> set[str]:
    """What of this game the format cannot hold."""
    lost = set()
    for event in events:
        if form == "shorthand" and event.get("scopa") is False:
            lost.add("claims of no scopa")
        if form == "csv":
            lost |= {"hands", "meta"} & event.keys()
            if "note" in event and event["type"] != "play":
                lost.add("notes other than on plays")
    return lost


def move_text(play: Event) -> str:
    taken = "x" + "+".join(play["take"]) if play.get("take") else ""
    return f"{play['card']}{taken}{'*' if play.get('scopa') else ''}"


def _shorthand(events: Sequence[Event]) -> Iterator[str]:
    header = events[0]
    players = header["players"]
    per_line = rules_for(header["rules"], len(players)).plays_per_deal
    per_line = per_line if per_line <= 12 else len(players)
    moves: list[str] = []
    played = 0
    for event in events:
        if event["type"] == "play":
            moves.append(move_text(event))
            played += 1
        remarks = []
        if "note" in event:
            remarks.append(f"Note: {write_text(event['note'])}\n")
        if "meta" in event:
            remarks.append(f"Meta: {json.dumps(event['meta'])}\n")
        if moves and (event["type"] != "play" or remarks or played % per_line == 0):
            yield " ".join(moves) + "\n"
            moves = []
        if event["type"] == "round":
            played = 0
        yield from (line.rstrip() + "\n" for line in _lines(event, players))
        yield from remarks
    yield " ".join(moves) + "\n\n" if moves else "\n"


def _lines(event: Event, players: Sequence[str]) -> Iterator[str]:
    match event["type"]:
        case "game":
            yield f"Game: {write_text(event['id']) if 'id' in event else ''}"
            yield f"Players: {write_names(players)}"
            for key in ("date", "time", "event", "site"):
                if key in event:
                    yield f"{key.title()}: {write_text(event[key])}"
            yield f"Rules: {format_spec(event['rules'])}"
        case "round":
            dealer = f" ({write_text(event['dealer'])} deals)" if "dealer" in event else ""
            yield f"\nRound{dealer}: {' '.join(event.get('table', ()))}"
        case "deal":
            hands = (" ".join(event["hands"].get(player, "?")) for player in players)
            yield f"Hands: {' / '.join(hands)}"
        case "score":
            yield f"Score: {write_points(event['points'], players, '-')}"
        case "result":
            if "totals" in event:
                yield f"Result: {write_points(event['totals'], players, '-')}"
            if "winner" in event:
                yield f"Winner: {write_winner(event['winner'])}"
            if event.get("conceded"):
                loser = players[1 - players.index(event["winner"])] if len(players) == 2 else None
                yield f"Conceded: {write_text(loser) if loser else ''}"


def _rows(events: Sequence[Event], number: int) -> list[dict[str, object]]:
    header = events[0]
    players = header["players"]
    row: dict[str, object] = {
        key: header[key] for key in ("date", "time", "event", "site") if key in header
    }
    row |= {"players": write_names(players), "rules": format_spec(header["rules"])}
    label = header.get("id")
    if label is not None and not any(letter.isalpha() for letter in label):
        # In the `game` column a number would be no id.
        row["exact id"], label = label, None
    rows, rounds = [row], 0
    for event in events[1:]:
        kind = event["type"]
        opens_round = kind == "round" or (kind == "score" and (not rounds or "round score" in row))
        if (opens_round and rounds) or (kind == "play" and "card" in row):
            rows.append(row := {})
        rounds += opens_round
        if rounds:
            row["round"] = rounds
        if kind == "round":
            row |= {"dealer": event.get("dealer", ""), "table": " ".join(event.get("table", ()))}
        elif kind == "play":
            row |= {key: event[key] for key in ("player", "card", "note") if key in event}
            row["take"] = " ".join(event.get("take") or ())
            row["scopa"] = {True: "yes", False: "no"}.get(event.get("scopa", ""), "")
        elif kind == "score":
            # Not `3-1`, which a spreadsheet would turn into a date.
            row["round score"] = write_points(event["points"], players, " to ")
        elif kind == "result":
            if "totals" in event:
                row["game result"] = write_points(event["totals"], players, " to ")
            if "winner" in event:
                row["game winner"] = write_winner(event["winner"])
            row["conceded"] = "yes" if event.get("conceded") else ""
    return [{"game": label or number, **row} for row in rows]
