from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from scopa_logs.cli.options import STANDARD_OUTPUT, Jobs, Seed
from scopa_logs.cli.printing import progress, warn_of_compiling
from scopa_logs.support.messages import tr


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
    from scopa_logs.cli.outputs import guard_for
    from scopa_logs.cli.record_files import record_output, remark_on_output
    from scopa_logs.jobs.simulate import plan, write_simulated_games

    if output == STANDARD_OUTPUT:
        output = None
    simulation = plan(rules, bots, players, seed)
    if simulation.searches:
        warn_of_compiling()
    bar = partial(progress, tr("Playing"), wanted=output is not None)
    with record_output(output, guard_for(inputs=None)) as file:
        write_simulated_games(simulation, games, file, jobs, bar)
    if output:
        remark_on_output(games, output)
