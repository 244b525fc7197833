"""From the rows of a sheet of plays or of results to events."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from scopa_logs.notation import limits
from scopa_logs.notation.events import Event
from scopa_logs.notation.grids import Row
from scopa_logs.notation.record import Record, Unreadable
from scopa_logs.notation.tidy import Tidier
from scopa_logs.notation.typed import read_names, read_points, read_winner
from scopa_logs.support.text import fold, quoted

_HEADER = ("id", "players", "date", "time", "event", "site", "rules", "deck")
_NOTHING = ("-", "–", "—", "/")


def read_sheet(source: str, rows: Iterable[Row], tidier: Tidier) -> Iterator[Record]:
    game: _Game | None = None
    seen: set[str] = set()
    date = None
    for row in rows:
        if not (row.values or row.fault):
            continue
        is_result = "side 1" in row.cells.keys() | row.values and "card" not in row.cells
        if is_result:
            # An evening's date is often written once, or merged over its rows.
            date = row.values.get("date", date)
            row = row._replace(values=row.values | {"date": date}) if date else row
        if game is None or is_result or game.closed or game.ends_before(row):
            if game:
                yield tidier.tidy(game.record())
            game = _Game(source, row)
            if game.id in seen and "card" in row.values and "table" not in row.values:
                hint = "sort the rows by game, keeping the order of play"
                fault = Unreadable("out-of-place", f"the rows of {quoted(game.id)} are apart", hint)
                row = row._replace(fault=fault)
            if game.id:
                seen.add(game.id)
        try:
            if row.fault:
                raise row.fault
            if is_result:
                game.read_result(row, tidier.options.rules)
            else:
                game.read_play(row)
        except Unreadable as fault:
            game.fail(row, fault)
    if game:
        yield tidier.tidy(game.record())


class _Game:
    """The events of one game's rows so far."""

    def __init__(self, source: str, first: Row) -> None:
        self.source = source
        self.label = str(first.values.get("game", ""))
        # A bare number only groups rows: every evening's sheet starts again at 1.
        self.id = None if re.fullmatch(r"([0-9]+([.,]0*)?)?", self.label) else self.label
        self.header: Event = {"type": "game", "id": self.id}
        self.events, self.lines = [self.header], [first.line]
        self.cells: list[Mapping[str, str]] = [_cells(first, "game")]
        self.round: str | None = None
        self.closed = False

    def ends_before(self, row: Row) -> bool:
        label = str(row.values.get("game", self.label))
        date, known = row.values.get("date"), self.header.get("date")
        another_evening = not self.id and known and date not in (None, known)
        return label != self.label or bool(another_evening and str(row.values.get("round")) == "1")

    def add(self, row: Row, event: Event, cell: str) -> None:
        if len(self.events) <= limits.EVENTS_IN_GAME:
            self.events.append(event)
            self.lines.append(row.line)
            self.cells.append(_cells(row, cell))

    def fail(self, row: Row, fault: Unreadable) -> None:
        if len(self.events) == 1:
            self.events[0], self.lines[0] = fault.event(self.header), row.line
        else:
            self.add(row, fault.event(), fault.key)

    def _read_header(self, row: Row) -> None:
        for key in _HEADER:
            if key in row.values and not self.header.get(key):
                held = row.values[key]
                typed_names = key == "players" and isinstance(held, str)
                self.header[key] = read_names(held) if typed_names else held

    def read_play(self, row: Row) -> None:
        self._read_header(row)
        values = row.values
        label = str(values.get("round", self.round or ""))
        in_round = values.keys() & {"card", "table", "round score", "round"}
        # Without round numbers, each table opens a round.
        if in_round and (label != self.round or (not label and values.get("table"))):
            self.round = label
            self.add(row, {"type": "round", **_some(values, "dealer", "table")}, "table")
        elif "card" not in values and "table" in values:
            self.events[-1].setdefault("table", values["table"])
        if values.keys() & {"player", "card", "take"}:
            play = {"type": "play", **_some(values, "player", "card", "take", "scopa", "note")}
            self.add(row, play | ({"meta": row.extra} if row.extra else {}), "card")
        if "round score" in values:
            points = read_points(str(values["round score"]), self._players(), "round score")
            self.add(row, {"type": "score", "points": points}, "round score")
        if values.keys() & {"game result", "game winner"}:
            result = {"type": "result", **_some(values, "conceded")}
            if "game result" in values:
                typed = str(values["game result"])
                result["totals"] = read_points(typed, self._players(), "game result")
            if "game winner" in values:
                result["winner"] = read_winner(str(values["game winner"]))
            self.add(row, result, "game result")

    def read_result(self, row: Row, default_rules: str | None) -> None:
        self.closed = True
        self._read_header(row)
        values = row.values
        count = max([2] + [n for n in (3, 4) if values.keys() & {f"side {n}", f"points {n}"}])
        for key in (f"{role} {n}" for n in range(1, count + 1) for role in ("side", "points")):
            if key not in values:
                raise Unreadable("bad-record", f"this result has no {key}", key=key)
            if key[0] == "p" and not re.fullmatch(r"\+?[0-9]+([.,]0{1,2})?", str(values[key])):
                message = f"{key} should be a whole number, not {quoted(values[key])}"
                raise Unreadable("bad-record", message, key=key)
        sides = [re.split("[&/+]", str(values[f"side {n}"])) for n in range(1, count + 1)]
        if {len(side) for side in sides} not in ({1}, {2}):
            hint = "a side is one name, or two joined by & or /"
            raise Unreadable("bad-record", "the sides are not of one size", hint, "side 1")
        if all(len(side) == 1 and re.search(r"\w (e|and|y) \w", side[0]) for side in sides):
            hint = "join partners with &, as in Anna & Carla"
            raise Unreadable("bad-record", "each side may be one name or two", hint, "side 1")
        players = [name.strip() for seats in zip(*sides, strict=True) for name in seats]
        rules = str(values.get("rules") or default_rules or "classic")
        if len(players) == 4 and "teams" not in rules.lower():
            rules += f",teams={count == 2}"
        self.header.update(_some(values, "note"), players=players, rules=rules)
        if row.extra:
            self.header["meta"] = row.extra
        totals = {players[n]: values[f"points {n + 1}"] for n in range(count)}
        self.add(row, {"type": "result", "totals": totals}, "points 1")

    def _players(self) -> list[str]:
        """As given, or else in the order of first play, up to the leader's second turn."""
        if isinstance(given := self.header.get("players"), list):
            return [str(name) for name in given]
        seats: dict[str, str] = {}
        for event in self.events:
            if (name := event.get("player")) is not None:
                if fold(str(name)) in seats:
                    break
                seats[fold(str(name))] = str(name)
        return list(seats.values())

    def record(self) -> Record:
        self.header["players"] = self._players()
        return Record(self.source, self.events, self.lines, self.cells)


def _some(values: Mapping[str, Any], *keys: str) -> Event:
    return {key: values[key] for key in keys if key in values and values[key] not in _NOTHING}


def _cells(row: Row, usual: str) -> Mapping[str, str]:
    """The row's cells, with the one to point at when no key is to blame under ``."""
    return {**row.cells, "": row.cells.get(usual) or next(iter(row.cells.values()), "")}
