from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from scopa_logs.cli.options import STANDARD_OUTPUT, Jobs, Seed
from scopa_logs.cli.printing import progress, warn_of_compiling
from scopa_logs.support.messages import tr


def simulate(
    games: Annotated[
        int | None,
        Option(min=1, metavar="N", help="How many games. By default 1, or 1 for each seating."),
    ] = None,
    bots: Annotated[
        str | None,
        Option(
            metavar="A,B",
            help="One for each seat: random, greedy, distracted, search, "
            "or your own as module:function.",
        ),
    ] = None,
    mirror: Annotated[
        bool, Option("--mirror", help="Play the same cards again with the seats swapped.")
    ] = False,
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
    from scopa_logs.api.bots import own_bots
    from scopa_logs.cli.outputs import guard_for
    from scopa_logs.cli.record_files import record_output, remark_on_output
    from scopa_logs.jobs.simulate import (
        count_of_games,
        read_bots,
        simulation_of,
        write_simulated_games,
    )
    from scopa_logs.notation.rules_text import with_team_size
    from scopa_logs.notation.typed_values import read_names, team_size_in

    if output == STANDARD_OUTPUT:
        output = None
    names = read_names(players or "")
    rules = with_team_size(rules, len(names), team_size_in(players or ""))
    bot_names = read_bots(bots, names, rules)
    simulation = simulation_of(rules, bot_names, names, seed, own_bots(bot_names), mirror)
    games = count_of_games(simulation, games)
    if simulation.searches:
        warn_of_compiling()
    bar = partial(progress, tr("Playing"), wanted=output is not None)
    with record_output(output, guard_for(inputs=None)) as file:
        write_simulated_games(simulation, games, file, jobs, bar)
    if output:
        remark_on_output(games, output)
