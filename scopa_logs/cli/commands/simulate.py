from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from scopa_logs.cli.options import Jobs, Seed
from scopa_logs.cli.printing import remark
from scopa_logs.cli.progress import progress, warn_of_compiling
from scopa_logs.support.text import counted

_WORKERS_FROM_GAMES = 400


def simulate(
    games: Annotated[int, Option(min=1, metavar="N", help="How many games.")] = 1,
    bots: Annotated[
        str | None,
        Option(metavar="A,B", help="One for each seat: random, greedy, distracted or search."),
    ] = None,
    rules: Annotated[
        str, Option("--rules", metavar="RULES", help="A preset, with any overrides.")
    ] = "classic",
    players: Annotated[str | None, Option(metavar="A,B", help="Names for the seats.")] = None,
    seed: Seed = 0,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="By default, standard output.")
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Write seeded games between bots, as JSON Lines.

    Example: scopa-logs simulate --games 100 --bots random,greedy --output bots.jsonl
    """
    from scopa_logs.analysis.bots import SEARCHING
    from scopa_logs.analysis.simulation import plan
    from scopa_logs.cli.records import record_output
    from scopa_logs.support.parallel import Mapper, batched, cores, in_threads, processes

    simulation, workers = plan(rules, bots, players, seed), jobs or cores()
    pool: AbstractContextManager[Mapper]
    if SEARCHING.intersection(simulation.bots):
        warn_of_compiling()
        size, pool = 1, nullcontext(partial(in_threads, jobs=workers))
    else:
        size, pool = 50, processes(workers if games >= _WORKERS_FROM_GAMES else 1)
    with (
        pool as mapper,
        record_output(output) as file,
        progress("Playing", games, output is not None) as advance,
    ):
        for lines in mapper(simulation.lines, batched(range(1, games + 1), size)):
            file.write(lines)
            advance(size)
    if output:
        remark(f"Wrote {counted(games, 'game')} to {output}")
