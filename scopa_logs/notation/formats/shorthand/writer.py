"""Writing the shorthand that `reader.py` reads."""

import json
from collections.abc import Iterator, Sequence

from scopa_logs.game.rules import format_spec
from scopa_logs.notation.events import Event, GameEvent, ResultEvent, split_header
from scopa_logs.notation.moves import write_move
from scopa_logs.notation.rules_text import rules_for
from scopa_logs.notation.typed_values import write_names, write_points, write_text, write_winner
from scopa_logs.support.messages import tr_noop

_MOST_MOVES_ON_A_LINE = 12


def write(events: Sequence[Event], game_number: int) -> bytes:
    lines = [line.rstrip() for line in _lines(events)]
    return ("\n".join(lines) + "\n\n").encode()


def cannot_hold(events: Sequence[Event]) -> set[str]:
    lost = set()
    for event in events:
        if event.get("scopa") is False:
            lost.add(tr_noop("claims of no scopa"))
        if "detail" in event:
            lost.add(tr_noop("the detail of scores"))
    return lost


def _lines(events: Sequence[Event]) -> Iterator[str]:
    header, _ = split_header(events)
    players = header["players"]
    # A line holds a deal's moves. Where deals are long, it holds one move of each player.
    plays_per_deal = rules_for(header["rules"], len(players)).plays_per_deal
    moves_per_line = plays_per_deal if plays_per_deal <= _MOST_MOVES_ON_A_LINE else len(players)
    moves: list[str] = []
    plays_in_round = 0
    for event in events:
        if event["type"] == "round":
            plays_in_round = 0
        elif event["type"] == "play":
            moves.append(write_move(event["card"], event.get("take"), event.get("scopa", False)))
            plays_in_round += 1
        headed_lines = [*_headed_lines(event, players), *_attached_lines(event)]
        if moves and (headed_lines or plays_in_round % moves_per_line == 0):
            yield " ".join(moves)
            moves = []
        yield from headed_lines
    if moves:
        yield " ".join(moves)


def _headed_lines(event: Event, players: Sequence[str]) -> Iterator[str]:
    if event["type"] == "game":
        yield from _header_lines(event)
    elif event["type"] == "round":
        dealer = f" ({write_text(event['dealer'])} deals)" if "dealer" in event else ""
        yield ""
        yield f"Round{dealer}: {' '.join(event.get('table', []))}"
    elif event["type"] == "deal":
        hands = [" ".join(event["hands"].get(player, ["?"])) for player in players]
        yield f"Hands: {' / '.join(hands)}"
    elif event["type"] == "score":
        yield f"Score: {write_points(event['points'], players, '-')}"
    elif event["type"] == "result":
        yield from _result_lines(event, players)


def _header_lines(header: GameEvent) -> Iterator[str]:
    yield f"Game: {write_text(header['id'])}" if "id" in header else "Game:"
    yield f"Players: {write_names(header['players'])}"
    for key in ("date", "time", "event", "stage", "site"):
        if key in header:
            yield f"{key.title()}: {write_text(header[key])}"
    yield f"Rules: {format_spec(header['rules'])}"


def _result_lines(result: ResultEvent, players: Sequence[str]) -> Iterator[str]:
    if "totals" in result:
        yield f"Result: {write_points(result['totals'], players, '-')}"
    if "winner" in result:
        yield f"Winner: {write_winner(result['winner'])}"
    losers = [player for player in players if player != result.get("winner")]
    loser = write_text(losers[0]) if len(losers) == 1 else ""
    for key in ("conceded", "walkover"):
        if result.get(key):
            yield f"{key.title()}: {loser}"


def _attached_lines(event: Event) -> Iterator[str]:
    if "note" in event:
        yield f"Note: {write_text(event['note'])}"
    if "meta" in event:
        yield f"Meta: {json.dumps(event['meta'])}"
