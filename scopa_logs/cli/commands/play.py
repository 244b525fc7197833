from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from scopa_logs.cli.options import DEFAULT_DB, Db, EffortName, is_from_settings
from scopa_logs.cli.printing import remark


def play(
    context: Context,
    file: Annotated[
        Path | None,
        Argument(help="A .jsonl file for the record. By default, the next in practice/."),
    ] = None,
    name: Annotated[
        str | None,
        Option(
            "--name", metavar="NAME", help="Yours. By default that of the last game, or Player."
        ),
    ] = None,
    rules: Annotated[
        str | None, Option("--rules", metavar="RULES", help="A preset, with any overrides.")
    ] = None,
    player_count: Annotated[
        int | None,
        Option(min=2, max=6, metavar="N", help="By default, the fewest that the rules allow."),
    ] = None,
    bot: Annotated[
        str | None,
        Option(
            "--bot",
            metavar="BOT",
            help="Your opponents: random, greedy, distracted or search (the default, and best).",
        ),
    ] = None,
    partner: Annotated[
        str | None, Option(metavar="BOT", help="Your partner in pairs. By default, as --bot.")
    ] = None,
    seed: Annotated[
        int | None,
        Option(min=0, metavar="N", help="The same seed deals the same cards."),
    ] = None,
    effort: Annotated[
        EffortName, Option(help="How hard to search for hints and the review.")
    ] = "standard",
    new: Annotated[
        bool, Option("--new", help="Start a game even if the last is unfinished.")
    ] = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Play against the bots, with hints and a review. An unfinished game is resumed.

    Example: scopa-logs play --name Anna --rules scopone
    """
    from scopa_logs.cli.dialogues.play import PlaySession
    from scopa_logs.jobs.play.setup import Wishes, open_match

    wishes = Wishes(name, rules, player_count, bot, partner, seed)
    if rules and is_from_settings(context, "rules"):
        wishes = wishes._replace(rules=None, usual_rules=rules)
    with open_match(file, wishes, start_new=new, tell=remark) as match:
        PlaySession(match, db, effort).run()
