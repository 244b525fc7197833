from typing import Annotated

from typer import Argument

from scopa_logs.cli.options import DEFAULT_DB, Db
from scopa_logs.cli.printing import remark, say
from scopa_logs.support.messages import and_list, games_phrase, tr, tr_noop

_DOUBLES_SHOWN = 10


def rename(
    old: Annotated[str, Argument(help="The name as it is stored.")],
    new: Annotated[str, Argument(help="A new name, or another player's to merge the two.")],
    db: Db = DEFAULT_DB,
) -> None:
    """Rename a player, or merge two spellings. It holds for later loads.

    Example: scopa-logs rename Nicolo Niccolò
    """
    from scopa_logs.jobs.rename import rename_player

    renamed = rename_player(db, old, new)
    if renamed.merged:
        sentence = tr_noop("{old} is merged into {new}, in {games} and in all later loads.")
    else:
        sentence = tr_noop("{old} is now {new}, in {games} and in all later loads.")
    say(tr(sentence, old=old, new=renamed.name, games=games_phrase(renamed.games)))
    if renamed.former_bearer:
        remark(
            tr(
                "note: {name} once meant {other}, whose games stay as they are. "
                "In new games, write {other} for that player.",
                name=renamed.name,
                other=renamed.former_bearer,
            )
        )
    for game_ids in renamed.doubled_games[:_DOUBLES_SHOWN]:
        remark(
            tr(
                "note: {games} are now alike. If they are one game, `remove` one.",
                games=and_list(game_ids),
            )
        )
