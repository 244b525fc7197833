"""`simulate`: writing seeded games between bots, on every core."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import BinaryIO

from scopa_logs.analysis.bots import BOTS, Simulation
from scopa_logs.analysis.dealing import Bot
from scopa_logs.jobs.progress import Progress
from scopa_logs.notation.formats.jsonl import write_events
from scopa_logs.notation.limits import NAME_LENGTH
from scopa_logs.notation.rules_text import fewest_players, rules_for_play
from scopa_logs.notation.typed_values import read_names
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import suggestion, tr
from scopa_logs.support.parallel import Mapper, batched, cores, in_threads, processes
from scopa_logs.support.text import fold, quoted, trim

_WORKERS_FROM_GAMES = 400
_QUICK_GAMES_IN_BATCH = 50


def read_bots(bots: str | None, players: list[str], rules: str) -> list[str]:
    """The names in `--bots`. Without any, every seat plays greedily."""
    names = [bot if names_a_function(bot) else bot.lower() for bot in read_names(bots or "")]
    return names or ["greedy"] * (len(players) or fewest_players(rules))


def names_a_function(bot: str) -> bool:
    return ":" in bot


def simulation_of(
    rules: str,
    bot_names: list[str],
    players: list[str],
    seed: int,
    own_bots: Mapping[int, Bot],
    mirror: bool,
) -> Simulation:
    """Without `players`, they are named after their bots."""
    for seat, bot in enumerate(bot_names):
        if bot not in BOTS and seat not in own_bots:
            raise ScopaError(
                tr(
                    "unknown bot {bot}; {suggestion}",
                    bot=quoted(bot),
                    suggestion=suggestion(bot, BOTS),
                )
            )
    settled = rules_for_play(rules, len(bot_names))
    names = list(map(trim, players)) or _named_after(bot_names)
    distinct = {fold(name) for name in names if 0 < len(name) <= NAME_LENGTH}
    if len(names) != len(bot_names) or len(distinct) != len(names):
        raise ScopaError(
            tr("the players need {count} different names, one for each bot", count=len(bot_names))
        )
    return Simulation(settled, tuple(bot_names), tuple(names), seed, own_bots, mirror)


def _named_after(bots: list[str]) -> list[str]:
    return [f"{bot}-{seat}" if bots.count(bot) > 1 else bot for seat, bot in enumerate(bots, 1)]


def count_of_games(simulation: Simulation, asked: int | None) -> int:
    """By default, one game in each seating."""
    seatings = len(simulation.seatings)
    if asked is None:
        return seatings
    if asked % seatings:
        raise ScopaError(
            tr(
                "--mirror plays the same cards in {seatings} seatings, so --games must be a "
                "multiple of {seatings}, such as {games}",
                seatings=seatings,
                games=asked + seatings - asked % seatings,
            )
        )
    return asked


def write_simulated_games(
    simulation: Simulation, games: int, file: BinaryIO, jobs: int | None, progress: Progress
) -> None:
    workers: AbstractContextManager[Mapper]
    if simulation.own_bots:
        # Such a bot may be slow, and need not be safe in threads.
        batch_size, workers = 1, processes(min(jobs or cores(), games))
    elif simulation.searches:
        # The search runs outside the interpreter's lock, so threads will do.
        batch_size, workers = 1, nullcontext(partial(in_threads, jobs=jobs or cores()))
    elif games >= _WORKERS_FROM_GAMES:
        batch_size, workers = _QUICK_GAMES_IN_BATCH, processes(jobs or cores())
    else:
        batch_size, workers = _QUICK_GAMES_IN_BATCH, processes(1)
    batches = batched(range(1, games + 1), batch_size)
    with workers as mapper, progress(games) as advance:
        for lines in mapper(partial(_lines_of_games, simulation), batches):
            file.write(lines)
            advance(batch_size)


def _lines_of_games(simulation: Simulation, numbers: list[int]) -> bytes:
    return b"".join(write_events(simulation.game(number)) for number in numbers)
