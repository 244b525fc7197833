"""A log's events, in the order in which they happened, and the arguments of those that we read.

The site writes a number as a number or as text, and an empty object as `[]`.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from scopa_logs.game.cards import CARD, Card
from scopa_logs.game.codes import Code
from scopa_logs.notation.problems import Unreadable
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

Model = TypeVar("Model", bound=BaseModel)
_OR_EMPTY = BeforeValidator(lambda written: {} if written == [] else written)
_PRIVATE_CHANNEL = "/player/p"
# By the site's number for each, from 1.
_SUITS = "DCSB"
Suit = Annotated[int, Field(ge=1, le=4)]
Value = Annotated[int, Field(ge=1, le=10)]
# From 2001 to 2100, in seconds.
Time = Annotated[int, Field(ge=1_000_000_000, le=4_102_444_800)]


class Player(BaseModel):
    id: int
    name: str


class _Written(BaseModel):
    type: str
    args: Any = None
    # Of a private event: how many of its move's public events came before it.
    synchro: int = 0


class Packet(BaseModel):
    channel: Annotated[str, Field(pattern="^/(table/t|player/p)[0-9]{1,18}$")]
    table_id: Annotated[int, Field(ge=0, lt=10**18)]
    move_id: int | None = None
    time: Time
    data: list[_Written]


class Log(BaseModel):
    packets: Annotated[list[Packet], Field(min_length=1)]
    # A page has none.
    players: list[Player] = []


class SiteEvent(NamedTuple):
    kind: str
    args: object
    move: int | None
    # The only player who was told of it, if it was private.
    recipient: int | None

    def read(self, model: type[Model]) -> Model:
        return checked(model, self.args, self.kind)


class SiteCard(BaseModel):
    id: int
    type: Suit
    type_arg: Value

    @property
    def card(self) -> Card:
        return _card(self.type_arg, self.type)


class Dealt(BaseModel):
    cards: Annotated[dict[str, SiteCard], _OR_EMPTY, Field(max_length=40)]


class Played(BaseModel):
    player_id: int
    player_name: str
    color: Suit
    value: Value
    capture: Annotated[list[SiteCard], Field(max_length=40)] = []

    @property
    def card(self) -> Card:
        return _card(self.value, self.color)


class _Capture(BaseModel):
    cards: list[SiteCard]


class Offered(BaseModel):
    """To the player who is to move: every legal capture, by the id of each card that has any."""

    by_card: Annotated[dict[int, list[_Capture]], _OR_EMPTY, Field(alias="cardCaptures")]


class Standing(BaseModel):
    player_score: int
    scopa_in_round: int


class Scores(BaseModel):
    score: Annotated[dict[int, Standing], Field(min_length=2, max_length=6)]


class _Counts(BaseModel):
    hand: dict[int, int]
    capture: dict[int, int]


class Counted(BaseModel):
    count: _Counts


class OfPlayer(BaseModel):
    player_id: int


class Scoresheet(BaseModel):
    # A row starts with its label.
    table: Annotated[list[list[Any] | dict[str, Any]], Field(min_length=1)]

    @property
    def rows(self) -> list[list[object]]:
        """Without their labels."""
        return [list(row.values() if isinstance(row, dict) else row)[1:] for row in self.table]


class State(BaseModel):
    id: int | None = None
    args: Any = None


class Placed(Player):
    score: int
    rank: int
    concede: bool = False


class Ending(BaseModel):
    result: Annotated[list[Placed], Field(min_length=2)]


def _card(value: int, suit: int) -> Card:
    return CARD[f"{value}{_SUITS[suit - 1]}"]


def checked(model: type[Model], written: object, within: str) -> Model:
    """Raises Unreadable, which names the first value that is not as expected."""
    try:
        return model.model_validate(written)
    except ValidationError as invalid:
        error = invalid.errors()[0]
    path = quoted(".".join([within, *map(str, error["loc"])]), width=80)
    if error["type"] == "missing":
        raise unexpected(tr("the log has no {path}", path=path))
    raise unexpected(tr("the log has {value} at {path}", value=quoted(error["input"]), path=path))


def unexpected(what: str) -> Unreadable:
    hint = tr("Board Game Arena's logs of Scopa were not known to be like this")
    return Unreadable(Code.BAD_RECORD, what, hint)


def events_in_order(packets: Sequence[Packet]) -> Iterator[SiteEvent]:
    """A move's private packets stand before its public one, whatever happened first."""
    # One that belongs to no move, such as a reminder, may stand among those of a move.
    moves_first = sorted(packets, key=lambda packet: packet.move_id is None)
    for move, of_move in groupby(moves_first, key=lambda packet: packet.move_id):
        # By how many public events came before it. A private event comes before the next of those.
        placed: list[tuple[int, bool, SiteEvent]] = []
        public_count = 0
        for packet in of_move:
            is_public = not packet.channel.startswith(_PRIVATE_CHANNEL)
            recipient = None if is_public else int(packet.channel.removeprefix(_PRIVATE_CHANNEL))
            for written in packet.data:
                event = SiteEvent(written.type, written.args, move, recipient)
                placed.append((public_count if is_public else written.synchro, is_public, event))
                public_count += is_public
        placed.sort(key=lambda entry: entry[:2])
        yield from (event for _, _, event in placed)
