"""Positions and sentences with small drawn cards, for the macros of `positions.html`.

>>> phrase("7Sx7D wins the settebello.")
[SmallCard(name='7S'), ' taking ', SmallCard(name='7D'), ' wins the settebello.']
>>> phrase("Room 4B lays 4B.", players=["Room 4B"])
['Room 4B', ' lays ', SmallCard(name='4B'), '.']
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from scopa_logs.analysis.verdicts import NEXT_PLAYER, Decision
from scopa_logs.game.cards import names
from scopa_logs.reports.words.figures import loss_text
from scopa_logs.reports.words.labels import place_text
from scopa_logs.reports.words.reasons import full_explanation, position_explanation
from scopa_logs.reports.words.reviews import chance_texts
from scopa_logs.stats.listings import ListedPosition
from scopa_logs.stats.review import Review
from scopa_logs.stats.summary import Example
from scopa_logs.support.messages import tr
from scopa_logs.support.text import printable

_CARD = r"(?:10|[1-9])[DCSB]"
_LONE_CARD = re.compile(rf"\b({_CARD})\b")
_CAPTURE = re.compile(rf"\b({_CARD})x({_CARD}(?:\+{_CARD})*)\b")


# Sentences for a page, in which small drawn cards take the place of the shorthand.


class SmallCard(NamedTuple):
    name: str


# In JSON a text is a string, and a card is a list that holds its name.
Phrase = list[str | SmallCard]


def phrase(sentence: str, players: Iterable[str] = ()) -> Phrase:
    """The names of the `players` stay as they are, though they may look like cards."""
    lookalikes = [name for name in players if re.search(_CARD, name)]
    if not lookalikes:
        return _with_cards(sentence)
    longest_first = sorted(lookalikes, key=len, reverse=True)
    any_name = "|".join(map(re.escape, longest_first))
    parts: Phrase = []
    for index, piece in enumerate(re.split(rf"(?<!\w)({any_name})(?!\w)", sentence)):
        is_name = index % 2 == 1
        parts += [printable(piece)] if is_name else _with_cards(piece)
    return parts


def phrase_naming(sentence: str, player: str) -> Phrase:
    """For a sentence with NEXT_PLAYER in place of a name, which so cannot be taken for a card."""
    return [
        part.replace(NEXT_PLAYER, printable(player)) if isinstance(part, str) else part
        for part in _with_cards(sentence)
    ]


def _with_cards(text: str) -> Phrase:
    pieces = _LONE_CARD.split(_CAPTURE.sub(_capture_in_words, printable(text)))
    # A split leaves what it matched at the odd places.
    return [SmallCard(piece) if index % 2 else piece for index, piece in enumerate(pieces) if piece]


def _capture_in_words(capture: re.Match[str]) -> str:
    card, taken = capture.groups()
    return tr("{card} taking {cards}", card=card, cards=taken)


class PositionView(NamedTuple):
    table: list[str]
    # Empty if it is not known.
    hand: list[str]
    # The move that was made.
    card: str
    take: list[str]
    caption: Phrase
    grade: str | None
    explanation: Phrase
    # Which play it is, and its address in the replay, if the game has a page.
    place: str
    link: str | None


def position_view(
    position: Example | ListedPosition, game_link: str | None, game: str
) -> PositionView:
    """For a page other than the game's own. `game` is what the reader is to know the game by."""
    card, take = _card_and_take(position.played)
    anchor = play_id(position.round, position.ply)
    return PositionView(
        table=position.on_table,
        hand=position.hand,
        card=card,
        take=take,
        caption=_caption(position),
        grade=position.grade,
        explanation=_position_explanation(position),
        place=place_text(game, position.round, position.ply),
        link=None if game_link is None else f"{game_link}#{anchor}",
    )


def decision_view(review: Review, decision: Decision) -> PositionView:
    """For the game's own page."""
    card, take = _card_and_take(decision.played)
    return PositionView(
        table=names(review.table(decision)),
        hand=names(review.hand(decision)),
        card=card,
        take=take,
        caption=_caption(decision),
        grade=decision.grade,
        explanation=decision_explanation(review, decision),
        place=tr("Round {round}, play {ply}", round=decision.round, ply=decision.ply),
        link=f"#{play_id(decision.round, decision.ply)}",
    )


def play_id(round_number: int, ply: int) -> str:
    """What follows the `#` in the address of a play."""
    return f"r{round_number}p{ply}"


def end_id(round_number: int) -> str:
    """The same for the end of a round."""
    return f"r{round_number}end"


def decision_explanation(review: Review, decision: Decision) -> Phrase:
    next_player = review.next_player(decision)
    return phrase_naming(full_explanation(decision, NEXT_PLAYER), next_player)


def _position_explanation(position: Example | ListedPosition) -> Phrase:
    if position.facts and position.next_player:
        unnamed = position_explanation(position._replace(next_player=NEXT_PLAYER))
        return phrase_naming(unnamed or "", position.next_player)
    # A breach, or a grade of an earlier release: its stored words already have the names.
    players = [position.next_player or ""]
    if isinstance(position, ListedPosition):
        players.append(position.player)
    return phrase(position.explanation or "", players)


def _card_and_take(move: str) -> tuple[str, list[str]]:
    card, _, taken = move.partition("x")
    return card, taken.split("+") if taken else []


def _caption(play: Example | ListedPosition | Decision) -> Phrase:
    is_faulted = play.grade not in ("good", "unclear") or play.reason is not None
    if play.loss is None or play.loss_se is None or play.best == play.played or not is_faulted:
        return phrase(tr("Played {played}.", played=play.played))
    if play.by_chance:
        chances = chance_texts(play)
        return phrase(
            tr(
                "Played {played}; chance of winning {chance}, against {best_chance} with {best}.",
                played=play.played,
                chance=chances.played,
                best_chance=chances.highest,
                best=play.best,
            )
        )
    return phrase(
        tr(
            "Played {played}; {best} is better by {loss}.",
            played=play.played,
            best=play.best,
            loss=loss_text(play.loss, play.loss_se),
        )
    )
