"""A game's events, with what the replay worked out written in."""

from collections.abc import Iterator, Sequence

from scopa_logs.game.cards import Cards, names
from scopa_logs.game.round import Round
from scopa_logs.notation.events import (
    DealEvent,
    Event,
    PlayEvent,
    ResultEvent,
    RoundEvent,
    ScoreEvent,
)
from scopa_logs.notation.formats.base import Format
from scopa_logs.replay.game import Game, PlayedRound


def events_for(game: Game, format: Format, fill: bool = False) -> list[Event]:
    """The events of a game that is not broken, as `format` needs them."""
    if fill or format.needs_all_names:
        return completed_events(game, fill)
    return game.events


def score_event(game: Game, played: PlayedRound) -> ScoreEvent:
    return {"type": "score", "points": game.by_name(played.points or [])}


def result_event(game: Game) -> ResultEvent:
    winner = game.players[game.winners[0]] if len(game.winners) == 1 else None
    if not game.totals:
        return {"type": "result", "winner": winner}
    return {"type": "result", "winner": winner, "totals": game.by_name(game.totals)}


def completed_events(game: Game, fill: bool) -> list[Event]:
    """The events with every dealer and player named. `fill` adds hands, scores and the result."""
    events = game.events
    result: ResultEvent | None = None
    if (last := events[-1])["type"] == "result":
        result, events = last, events[:-1]

    completed: list[Event] = [game.header]
    ends = [played.start for played in game.rounds[1:]] + [len(events)]
    for played, end in zip(game.rounds, ends, strict=False):
        completed += _completed_round(game, played, events[played.start : end], fill)

    # A round that was begun after the game was decided may stop short, and no result can follow.
    between_rounds = not game.rounds or game.rounds[-1].is_over
    if fill and game.finished and between_rounds and not game.conceded:
        result = {**result_event(game), **result} if result else result_event(game)
    return [*completed, result] if result else completed


def _completed_round(
    game: Game, played: PlayedRound, events: Sequence[Event], fill: bool
) -> Iterator[Event]:
    state = played.state
    if state is None:
        yield from events
        return
    hands = played.hands()
    # The hands of one deal may stand in several events. They go out as one, before its first play.
    deal: DealEvent | None = None
    play_index = 0
    for event in events:
        if event["type"] == "round":
            opening: RoundEvent = {**event, "dealer": game.players[played.dealer]}
            yield opening
        elif event["type"] == "deal":
            deal = _merged(deal, event)
        elif event["type"] == "play":
            if fill and (revealed := _revealed_deal(game, state, hands, play_index)):
                deal = _merged(revealed, deal) if deal else revealed
            if deal:
                yield deal
                deal = None
            play = state.plays[play_index]
            named: PlayEvent = {**event, "player": game.players[play.seat]}
            if fill and play.scopa and "scopa" not in named:
                named = {**named, "scopa": True}
            yield named
            play_index += 1
        else:
            yield event
    if deal:
        yield deal
    if fill and played.is_over and events[-1]["type"] != "score":
        yield score_event(game, played)


def _merged(earlier: DealEvent | None, later: DealEvent) -> DealEvent:
    if earlier is None:
        return later
    return {**earlier, **later, "hands": earlier["hands"] | later["hands"]}


def _revealed_deal(
    game: Game, state: Round, hands: Sequence[Cards], play_index: int
) -> DealEvent | None:
    """If a deal starts at this play: those of its hands that the plays show in full."""
    if play_index % game.rules.plays_per_deal:
        return None
    first_turns = range(play_index, min(play_index + game.rules.players, len(hands)))
    known = {
        game.players[state.seat_at(turn)]: names(hands[turn]) for turn in first_turns if hands[turn]
    }
    return {"type": "deal", "hands": known} if known else None
