"""Checking what a record says of a round's points and of the game's result."""

from collections.abc import Mapping, Sequence

from scopa_logs.game.cards import COINS
from scopa_logs.game.primiera import primiera_of
from scopa_logs.game.scoring import leaders
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.replay.ledger import Ledger
from scopa_logs.replay.problems import Problem
from scopa_logs.support.messages import and_list
from scopa_logs.support.text import counted, format_score, quoted


def claimed_points(ledger: Ledger, at: int, key: str) -> dict[int, int]:
    """The points under `key`, by side."""
    by_side: dict[int, int] = {}
    for player, points in ledger.respelled(at, key).items():
        side = ledger.game.rules.side_of(ledger.seats[player])
        if by_side.setdefault(side, points) != points:
            message = f"{quoted(key)} gives the partners {ledger.game.side_name(side)} two scores"
            hint = "partners share one score; four who play singly need teams=false"
            raise ledger.impossible(at, "bad-record", message, key, hint=hint)
    return by_side


def points_of_all(ledger: Ledger, at: int, key: str) -> list[int]:
    """Points that stand in for plays, and so must be given for every side."""
    by_side, game = claimed_points(ledger, at, key), ledger.game
    if absent := [game.side_name(s) for s in range(game.rules.sides) if s not in by_side]:
        raise ledger.impossible(
            at, "bad-record", f"{quoted(key)} leaves out {and_list(absent)}", key
        )
    return [by_side[side] for side in range(game.rules.sides)]


def agrees(claimed: Mapping[int, int], points: Sequence[int]) -> bool:
    return all(points[side] == said for side, said in claimed.items())


def check_score(ledger: Ledger, at: int, played: PlayedRound) -> dict[int, int]:
    """Check the `score` of a round with plays, and return what it claims."""
    game, claimed = ledger.game, claimed_points(ledger, at, "points")
    assert played.points is not None
    if not agrees(claimed, played.points):
        message = f"the score says {_said(game, claimed)}, but the round ends {format_score(played.points)}"
        problem = ledger.problem(at, "wrong-score", message, "points", notes=_count(game, played))
        ledger.wrong_claim(problem, ledger.cause_in_round())
    return claimed


def check_result(ledger: Ledger, at: int, sum_of_claims: Sequence[int]) -> None:
    """Check a `result` against the game as replayed, or settle a game that has nothing else."""
    game, event = ledger.game, ledger.events[at]
    winner = game.rules.side_of(ledger.seat(at, "winner")) if event.get("winner") else None
    named = () if winner is None else (winner,)
    claimed = claimed_points(ledger, at, "totals") if "totals" in event else {}
    if not game.rounds:
        game.totals = points_of_all(ledger, at, "totals") if claimed else None
    if event.get("conceded") and not game.finished:
        game.winners, game.conceded = named, True
    elif not game.rounds:
        by_word = named or tuple(range(game.rules.sides))
        game.winners = leaders(game.totals) if game.totals else by_word
    if named and _only_the_count_could_tell(game, *named):
        game.winners = named
    totals = game.totals or []
    message = key = None
    if not agrees(claimed, totals):
        key = "totals"
        message = (
            f"the result says {_said(game, claimed)}, but the totals are {format_score(totals)}"
        )
    elif "winner" in event and not (game.winners == named if named else len(game.winners) > 1):
        key = "winner"
        said = f"{game.side_name(*named)} won" if named else "a draw"
        message = f"the result says {said}, but {_outcome(game)}"
    if message and key:
        hint = None if game.finished else "if the game was given up, mark it as conceded"
        problem = ledger.problem(at, "wrong-result", message, key, hint=hint)
        ledger.wrong_claim(problem, _cause(game, agrees(claimed, sum_of_claims)))


def _only_the_count_could_tell(game: Game, winner: int) -> bool:
    """Whether a tie under count-order rests on a count that the record does not hold."""
    rules, totals = game.rules, game.totals
    if rules.tie != "count-order" or rules.rounds or not totals or game.conceded:
        return False
    uncounted = not game.rounds or (game.rounds[-1].count is None and not game.finished)
    return uncounted and winner in leaders(totals) and max(totals) >= rules.target


def _cause(game: Game, adds_up: bool) -> Problem | None:
    """An earlier breach from which a wrong result follows."""
    for problem in game.errors:
        if problem.code not in ("missed-redeal", "wrong-dealer", "wrong-score"):
            return problem
        if adds_up and (problem.code == "wrong-score" or problem.notes):
            return problem
    return None


def _outcome(game: Game) -> str:
    score = format_score(game.totals or [])
    if not game.finished:
        return f"at {score} {undecided(game)}"
    if len(game.winners) > 1:
        return f"{score} is a draw"
    return f"{game.side_name(game.winners[0])} won, {score}"


def undecided(game: Game) -> str:
    rules = game.rules
    length = f"of {counted(rules.rounds, 'round')}" if rules.rounds else f"to {rules.target}"
    return f"the game {length} is not decided"


def _said(game: Game, claimed: Mapping[int, int]) -> str:
    if len(claimed) == game.rules.sides:
        return format_score([claimed[side] for side in sorted(claimed)])
    return and_list([f"{game.side_name(side)} {points}" for side, points in claimed.items()])


def _count(game: Game, played: PlayedRound) -> list[str]:
    """How each side came by its points."""
    assert played.state and played.count
    lines = []
    for side, (pile, count) in enumerate(
        zip(played.state.final_piles(), played.count, strict=True)
    ):
        won = [
            f"cards ({pile.bit_count()})" * count.cards,
            f"coins ({(pile & COINS).bit_count()})" * count.coins,
            "settebello" * count.settebello,
            f"primiera ({primiera_of(game.rules, pile).total})" * count.primiera,
            f"{count.extras} for napola or rebello" * bool(count.extras),
            counted(count.scope, "scopa", "scope") * bool(count.scope),
        ]
        lines.append(f"{game.side_name(side)}: {', '.join(filter(None, won)) or 'nothing'}")
    return lines
