"""Shorthand, for typing up a paper record: `7Sx6B+1S 3B 5Dx`."""

import re
from collections.abc import Iterator

from scopa_logs.game.rules_spec import RulesError, rules_for
from scopa_logs.notation import limits
from scopa_logs.notation.events import Event
from scopa_logs.notation.jsontext import read_object
from scopa_logs.notation.record import FAULT, ONLY_CAPTURE, Record, Unreadable
from scopa_logs.notation.spellings import spelling_of, split_cards
from scopa_logs.notation.stream import decode, long_line
from scopa_logs.notation.tidy import Tidier
from scopa_logs.notation.typed import STRING, read_names, read_points, read_text, read_winner
from scopa_logs.support.messages import suggestion
from scopa_logs.support.text import fold, quoted, unaccented

_HEADER = ("game", "id", "players", "date", "time", "event", "site", "rules", "deck", "format")
_BODY = ("round", "hands", "score", "result", "winner", "conceded", "note", "meta")
_KEY = {key: key for key in (*_HEADER, *_BODY)} | {
    "partita": "game", "giocatori": "players", "data": "date", "ora": "time", "evento": "event",
    "luogo": "site", "regole": "rules", "mazzo": "deck", "smazzata": "round", "mani": "hands",
    "punti": "score", "risultato": "result", "vincitore": "winner", "nota": "note",
}  # fmt: skip
_ROUND = re.compile(
    rf"(?:round|smazzata)\b\s*+[0-9]*+\s*+(?:\(((?:{STRING}|[^)])*+)\))?\s*+:?(.*)", re.IGNORECASE
)
_DEALER = re.compile(r"(?:(?:dealer|mazziere)\b:?)?(.*?)(?:\s(?:deals|dealt))?", re.IGNORECASE)
_KEYED = re.compile(r"([^\W\d][\w ]{0,30}?)\s*+:(.*)")
# In free text a # opens a comment only when it stands alone, so that `Cup #3` stays whole.
_BEFORE_COMMENT = re.compile(rf"(?:{STRING}|(?!\s#(?:\s|$)).)*+")
OPENS_GAME = re.compile(rb"\s*(?:game|partita)\s*:", re.IGNORECASE)
DATES = re.compile(r"^\s*dat[ea]\s*:([^#]*)", re.IGNORECASE)
SIGNATURE = re.compile(r"^[ \t]*(?:players|giocatori)[ \t]*:", re.IGNORECASE | re.MULTILINE)


def read_move(token: str) -> Event:
    """The `play` event of `7S`, `7Sx6B+1S`, `5Dx` or `3Bx1D+2C*`, with its cards as typed."""
    event: Event = {"type": "play", "card": token.rstrip("*")}
    if token.endswith("*"):
        event["scopa"] = True
    move = event["card"]
    # A card in words may hold an x itself: six-cups.
    cuts = [found.start() for found in re.finditer("[xX×]", move[:60])]
    if cuts and not spelling_of(move):
        cut = next((at for at in cuts if spelling_of(move[:at])), cuts[0])
        taken = move[cut + 1 :]
        event["card"], event["take"] = move[:cut], split_cards(taken) if taken else ONLY_CAPTURE
    return event


def moves_in(text: str) -> list[str]:
    """The moves of a line, whatever the spaces within each."""
    text = re.sub(r" ?\+ ?", "+", " ".join(re.sub("[,;]", " ", text).split()))
    # A sum is always a capture's, so `7Dx 4B+3S` is one move, though `5Dx 4B` is two.
    text = re.sub(r"(?<=[xX×]) (?=[^ xX×+]++\+)", "", text)
    text = re.sub(r" ([xX×]) ?", r"\1", text)
    text = re.sub(r"(?i) (?:\*|scopa!?(?= |$))", "*", text)
    return [token for token in text.split() if not re.fullmatch(r"[0-9]+[.)]", token)]


class _Game:
    """The events typed for one game so far."""

    def __init__(self, line: int) -> None:
        self.header: Event = {"type": "game"}
        self.header_lines: dict[str, int] = {}
        self.events, self.lines = [self.header], [line]

    def add(self, line: int, event: Event) -> None:
        if len(self.events) <= limits.EVENTS_IN_GAME:
            self.events.append(event)
            self.lines.append(line)

    def read(self, line: int, key: str, text: str) -> None:
        players = self.header.get("players", [])
        if key in _HEADER:
            self._heading(line, "id" if key == "game" else key, text)
        elif key == "plays":
            for token in moves_in(text):
                self.add(line, read_move(token))
        elif key == "hands":
            self.add(line, _deal(text, players))
        elif key == "score":
            self.add(line, {"type": "score", "points": read_points(text, players, "points")})
        elif key == "note":
            last = self.events[-1]
            last["note"] = "\n".join(filter(None, [last.get("note"), read_text(text)]))
        elif key == "meta":
            self.events[-1]["meta"] = self.events[-1].get("meta", {}) | read_object(text.strip())
        else:
            self._result(line, key, text)

    def _heading(self, line: int, key: str, text: str) -> None:
        if self.header.get(key):
            raise Unreadable("bad-record", f"this game has {key.title()}: twice")
        self.header[key] = read_names(text) if key == "players" else read_text(text)
        self.header_lines[key] = line

    def _result(self, line: int, key: str, text: str) -> None:
        field = "totals" if key == "result" else key
        players = self.header.get("players", [])
        totals = read_points(text, players, "totals") if key == "result" else None
        if self.events[-1]["type"] != "result" or field in self.events[-1]:
            self.add(line, {"type": "result"})
        result = self.events[-1]
        if totals:
            result["totals"] = totals
        elif key == "winner":
            result["winner"] = read_winner(text)
        else:
            result["conceded"] = True
            if (loser := read_text(text)) and (winner := self._other_side(loser)):
                result.setdefault("winner", winner)

    def _other_side(self, loser: str) -> str | None:
        players = self.header.get("players", [])
        seats = [fold(player) for player in players]
        if fold(loser) not in seats:
            hint = suggestion(loser, players)
            raise Unreadable("unknown-player", f"{quoted(loser)} is not in this game", hint)
        try:
            two_sides = rules_for(self.header.get("rules") or "classic", len(players)).sides == 2
        except RulesError:
            return None
        return players[(seats.index(fold(loser)) + 1) % 2] if two_sides else None


def _deal(text: str, players: list[str]) -> Event:
    hands = re.split("[/|]", text)
    if len(hands) != len(players):
        raise Unreadable(
            "bad-deal",
            f"Hands: gives {len(hands)} for {len(players)} players",
            "part the hands with /, and write ? for one that is not known",
        )
    known = {p: hand for p, hand in zip(players, hands, strict=True) if hand.strip("? \t")}
    return {"type": "deal", "hands": known}


def _round(found: re.Match[str]) -> Event:
    event: Event = {"type": "round", "table": found[2].partition("#")[0].strip(" \t-")}
    if dealer := _DEALER.fullmatch((found[1] or "").strip()[: 4 * limits.NAME_LENGTH]):
        event["dealer"] = read_text(dealer[1])
    return event


def _key_and_text(text: str) -> tuple[str, str]:
    keyed = _KEYED.fullmatch(text)
    if not keyed:
        return "plays", text.partition("#")[0]
    key = _KEY.get(unaccented(keyed[1]))
    if key is None:
        hint = suggestion(keyed[1], [known.title() + ":" for known in (*_HEADER, *_BODY)])
        raise Unreadable("bad-record", f"unknown heading {quoted(keyed[1] + ':')}", hint)
    if key in ("hands", "date", "time", "rules", "deck", "format"):
        return key, keyed[2].partition("#")[0]
    before = _BEFORE_COMMENT.match(keyed[2])
    return key, before[0] if before else ""


def read_shorthand(source: str, block: bytes, first_line: int, tidier: Tidier) -> Iterator[Record]:
    game: _Game | None = None

    def finished(typed: _Game) -> Record:
        record = Record(source, typed.events, typed.lines, header_lines=typed.header_lines)
        if "players" not in typed.header:
            hint = "put a line such as `Players: Anna, Bruno` before the first round"
            hint += ", and start any title with #"
            fault = Unreadable("bad-record", "this belongs to no game with a Players: line", hint)
            at = int(len(typed.events) > 1 and typed.events[1]["type"] is FAULT)
            record.events = [typed.events[1] if at else fault.event(typed.header)]
            record.lines = [typed.lines[at]]
        return tidier.tidy(record)

    for line, raw in enumerate(block.splitlines(), first_line):
        text = decode(raw).strip().strip("\ufeff\x1a")
        if not text or text.startswith("#"):
            continue
        game = game or _Game(line)
        try:
            if len(raw) > limits.LINE_BYTES:
                raise long_line()
            if found := _ROUND.fullmatch(text):
                game.add(line, _round(found))
                continue
            key, rest = _key_and_text(text)
            under_way = any(event["type"] is not FAULT for event in game.events[1:3])
            opened = "id" in game.header or "players" in game.header
            if (key in _HEADER and under_way) or (key == "game" and opened):
                yield finished(game)
                game = _Game(line)
            game.read(line, key, rest)
        except Unreadable as fault:
            game.add(line, fault.event())
    if game:
        yield finished(game)
