"""A game's events, with what the replay worked out written in."""

from collections.abc import Iterator

from scopa_logs.game.cards import names
from scopa_logs.notation.events import Event
from scopa_logs.replay.game import Game, PlayedRound


def events_for(game: Game, form: str, fill: bool = False) -> list[Event]:
    """The events to write in a format. Only JSON Lines can leave open who deals and plays."""
    return game.events if form == "jsonl" and not fill else completed_events(game, fill)


def score_event(game: Game, played: PlayedRound) -> Event:
    return {"type": "score", "points": game.by_name(played.points or [])}


def result_event(game: Game) -> Event:
    winner = game.players[game.winners[0]] if len(game.winners) == 1 else None
    totals = {"totals": game.by_name(game.totals)} if game.totals else {}
    return {"type": "result", "winner": winner, **totals}


def completed_events(game: Game, fill: bool) -> list[Event]:
    """The events with every dealer and player named; with `fill`, hands and scores too."""
    events = game.events
    result = events[-1] if events[-1]["type"] == "result" else None
    ends = [one.start for one in game.rounds[1:]] + [len(events) - bool(result)]
    complete = [events[0]]
    for played, end in zip(game.rounds, ends, strict=False):
        complete += _completed_round(game, played, events[played.start : end], fill)
    # A round that was begun after the game was decided may stop short, and no result can follow.
    between_rounds = not game.rounds or game.rounds[-1].points is not None
    if fill and game.finished and between_rounds and not game.conceded:
        result = result_event(game) | (result or {})
    return complete + ([result] if result else [])


def _completed_round(
    game: Game, played: PlayedRound, events: list[Event], fill: bool
) -> Iterator[Event]:
    state = played.state
    if state is None:
        yield from events
        return
    hands, at = played.hands(), 0
    deal: Event = {}
    for event in events:
        if event["type"] == "round":
            event = {**event, "dealer": game.players[played.dealer]}
        elif event["type"] == "deal":
            deal = deal | event | {"hands": deal.get("hands", {}) | event["hands"]}
            continue
        elif event["type"] == "play":
            if fill and at % game.rules.plays_per_deal == 0:
                turns = range(at, min(at + game.rules.players, len(hands)))
                known = {game.players[state.seat_at(t)]: names(hands[t]) for t in turns if hands[t]}
                if known:
                    deal = deal | {"type": "deal", "hands": known | deal.get("hands", {})}
            event = {**event, "player": game.players[state.seat_at(at)]}
            if fill and state.plays[at].scopa:
                event.setdefault("scopa", True)
            at += 1
        if deal:
            yield deal
            deal = {}
        yield event
    if deal:
        yield deal
    if fill and played.points is not None and events[-1]["type"] != "score":
        yield score_event(game, played)
