from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option


def record(
    file: Annotated[Path, Argument(help="A .jsonl file. Its unfinished game is resumed.")],
    players: Annotated[str | None, Option(metavar="A,B", help="In order of play.")] = None,
    rules: Annotated[
        str | None, Option("--rules", metavar="RULES", help="A preset, with any overrides.")
    ] = None,
    id_: Annotated[str | None, Option("--id", metavar="ID", help="The game's id.")] = None,
    date: Annotated[str | None, Option("--date", metavar="DATE", help="By default, today.")] = None,
    event: Annotated[str | None, Option(metavar="NAME", help="The tournament or occasion.")] = None,
    stage: Annotated[str | None, Option(metavar="NAME", help="Such as Final.")] = None,
    me: Annotated[
        str | None, Option(metavar="NAME", help="Ask for this player's hand at each deal.")
    ] = None,
    deck: Annotated[
        Literal["italian", "french", "spanish"], Option(help="How you will type the cards.")
    ] = "italian",
    new: Annotated[
        bool, Option("--new", help="Start a game even if the last is unfinished.")
    ] = False,
) -> None:
    """Enter a game at the table or from paper, one card a turn.

    Example: scopa-logs record tonight.jsonl --players Anna,Bruno
    """
    from scopa_logs.cli.dialogues.record import RecordSession
    from scopa_logs.cli.printing import remark
    from scopa_logs.jobs.record import RecordFile

    flags = {
        "players": players,
        "rules": rules,
        "id": id_,
        "date": date,
        "event": event,
        "stage": stage,
    }
    headings = {key: given for key, given in flags.items() if given}
    with RecordFile(file, tell=remark) as record_file:
        RecordSession(record_file, deck, headings, start_new=new, me=me).run()
