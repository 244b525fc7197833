"""From a game's written plays to its `play` events, and to the tables that stand beside them.

A log has millions of plays, so an event is made here directly. Only a play that is wrong in some
way goes through `normalize.py`, which says what is wrong with it.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import cast

from scopa_logs.game.cards import Cards, cards
from scopa_logs.notation.cards.spellings import Deck, read_card
from scopa_logs.notation.events import Event, PlayEvent, as_event
from scopa_logs.notation.moves import read_move, split_moves
from scopa_logs.notation.normalize import as_boolean, normalize_event
from scopa_logs.notation.problems import Fault, Unreadable
from scopa_logs.notation.raw import raw_event
from scopa_logs.notation.record import SeenTables
from scopa_logs.notation.rows.row import WrittenPlay
from scopa_logs.notation.rows.written import listed

# Gives the canonical name of a card. Raises Unreadable.
CardReader = Callable[[object], str]


def fill_from_move(play: WrittenPlay) -> None:
    """Give a play the card, the capture and the claim that its `move` holds."""
    text = str(play.move).strip()
    moves = split_moves(text)
    # A card in words has spaces in it.
    move = read_move(moves[0] if len(moves) == 1 else text)
    play.card = move.card
    play.take = move.take or play.take
    if move.claims_scopa:
        play.scopa = True
    play.implied_capture = move.implied_capture and not play.take


@lru_cache(maxsize=16)
def _reader_of_plain_cards(deck: Deck) -> CardReader:
    return lru_cache(maxsize=1024, typed=True)(partial(read_card, deck=deck))


@lru_cache(maxsize=16)
def _reader_of_any_cards(deck: Deck) -> CardReader:
    known: dict[str, str] = {}

    def read(written: object) -> str:
        key = repr(written)
        if key not in known:
            if len(known) > 1024:
                known.clear()
            known[key] = read_card(written, deck)
        return known[key]

    return read


class PlayEvents:
    """`names` gives each player's name by how plays write it, as far as that is known."""

    def __init__(self, deck: Deck, first_card: object, names: dict[object, str]) -> None:
        self._deck = deck
        self._names = names
        is_plain = isinstance(first_card, str | int)
        self._read = _reader_of_plain_cards(deck) if is_plain else _reader_of_any_cards(deck)

    def of(self, plays: Iterable[WrittenPlay]) -> list[Event | Fault]:
        read, names = self._read, self._names
        events: list[Event | Fault] = []
        for play in plays:
            try:
                event: dict[str, object] = {"type": "play"}
                if play.player is not None:
                    event["player"] = names[play.player]
                event["card"] = read(play.card)
                if play.take is not None:
                    event["take"] = [*map(read, listed(play.take))]
            except (Unreadable, KeyError, TypeError):
                events.append(self._normalized(play))
                continue
            if play.scopa is None and play.note is None and play.meta is None:
                events.append(cast("PlayEvent", event))
            else:
                events.append(_with_other_keys(event, play) or self._normalized(play))
        return events

    def _normalized(self, play: WrittenPlay) -> Event | Fault:
        player = play.player
        if isinstance(player, str | int):
            player = self._names.get(player, player)
        raw = raw_event("play", player=player, card=play.card, take=listed(play.take) or None)
        for key in ("scopa", "note", "meta"):
            raw.put(key, getattr(play, key))
        return normalize_event(raw, self._deck)

    def table(self, written: object, field: str) -> list[str]:
        """Raises Unreadable, which blames `field`."""
        try:
            try:
                return [*map(self._read, listed(written))]
            except TypeError:
                return [read_card(card, self._deck) for card in listed(written)]
        except Unreadable as error:
            raise Unreadable(error.code, error.message, error.hint, field) from None

    def seen_tables(self, play: WrittenPlay, gives_capture: bool) -> SeenTables:
        before: Cards | None = None
        after: Cards | None = None
        if play.table is not None:
            before = cards(self.table(play.table, "table"))
        if play.table_after is not None:
            after = cards(self.table(play.table_after, "table after"))
        return SeenTables(before, after, gives_capture and after is not None)


def _with_other_keys(event: dict[str, object], play: WrittenPlay) -> Event | None:
    if play.scopa is not None:
        event["scopa"] = as_boolean(play.scopa)
    if play.note is not None:
        event["note"] = play.note
    if play.meta:
        event["meta"] = play.meta
    return as_event(event)


def lists_card_among_its_take(events: Sequence[Event | Fault]) -> bool:
    """Whether every capture lists the card that made it, as some programs do."""
    count = 0
    for event in events:
        if not isinstance(event, Fault) and event["type"] == "play" and event.get("take"):
            if event["card"] not in (event["take"] or ()):
                return False
            count += 1
    # One such capture may be a slip, which the referee explains.
    return count > 1


def without_own_card(event: Event | Fault) -> Event | Fault:
    if isinstance(event, Fault) or event["type"] != "play" or not event.get("take"):
        return event
    return {**event, "take": [card for card in event["take"] or () if card != event["card"]]}
