"""A user's own bots: finding one by its name, and checking the moves that it returns."""

import importlib
import re
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import partial
from operator import attrgetter
from pathlib import Path
from random import Random
from types import ModuleType

from scopa_logs.analysis import dealing
from scopa_logs.analysis.bots import BotError
from scopa_logs.api.cards import Move, read_move
from scopa_logs.api.positions import Position
from scopa_logs.game import cards
from scopa_logs.game.view import View
from scopa_logs.jobs.simulate import names_a_function
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

# It is shown a position with no hand but its own.
Bot = Callable[[Position], Move | str]

# Under some rules a hand has thousands.
_MOVES_NAMED = 40
_NAME = re.compile(r"\w[\w.-]*:\w[\w.]*")


def name_of(bot: Bot | str) -> str:
    if isinstance(bot, str):
        return bot
    if not callable(bot):
        raise ScopaError(tr("a bot is a callable or a name, not {given}", given=repr(bot)))
    name: str = getattr(bot, "__name__", type(bot).__name__)
    return name if name.isidentifier() else "bot"


def own_bots(bots: Sequence[Bot | str]) -> dict[int, dealing.Bot]:
    """By seat, those that are not built in, as a simulation calls them."""
    found: dict[int, dealing.Bot] = {}
    for seat, bot in enumerate(bots):
        if not isinstance(bot, str):
            found[seat] = partial(_ask, bot)
        elif names_a_function(bot):
            # So that a wrong name fails before any game is played.
            _find(bot)
            # Only the name goes to a worker process, since not every callable can be pickled.
            found[seat] = partial(_ask, partial(_call_by_name, bot))
    return found


def _ask(bot: Bot, view: View, _: Random) -> cards.Move:
    answer = bot(Position._of(view))
    try:
        move = read_move(answer)
    except ScopaError as error:
        raise BotError(_with_legal_moves(str(error), view)) from None
    if move not in view.legal_moves():
        raise BotError(_with_legal_moves(tr("{move} is not legal", move=move), view))
    return move


def _with_legal_moves(problem: str, view: View) -> str:
    moves = [str(move) for move in view.legal_moves()]
    if len(moves) > _MOVES_NAMED:
        moves = [*moves[:_MOVES_NAMED], "…"]
    return tr(
        "{problem}; with the hand [{hand}] and the table [{table}], the legal moves are {moves}",
        problem=problem,
        hand=cards.format_cards(view.hand),
        table=cards.format_cards(view.table),
        moves=", ".join(moves),
    )


def _call_by_name(name: str, position: Position) -> Move | str:
    bot = _find(name)
    try:
        # Standard output may be where the games go.
        with redirect_stdout(sys.stderr):
            return bot(position)
    except (Exception, SystemExit) as error:
        raise BotError(_described(error, name)) from error


def _find(name: str) -> Bot:
    """The callable that `module:function` names."""
    if not _NAME.fullmatch(name):
        raise ScopaError(
            tr(
                "the bot {bot} is not module:function; "
                "mine:play names the function play in mine.py",
                bot=quoted(name),
            )
        )
    module_name, function_name = name.split(":")
    module = sys.modules.get(module_name) or _imported(module_name, name)
    try:
        bot: Bot | None = attrgetter(function_name)(module)
    except AttributeError:
        bot = None
    if not callable(bot):
        raise ScopaError(
            tr(
                "{module} has no function {function}",
                module=getattr(module, "__file__", None) or module_name,
                function=quoted(function_name),
            )
        )
    return bot


def _imported(module_name: str, bot_name: str) -> ModuleType:
    # The working folder comes first, as under `python -m`. It stays, for the bot's later imports.
    folder = str(Path.cwd())
    if folder not in sys.path:
        sys.path.insert(0, folder)
    try:
        with redirect_stdout(sys.stderr):
            return importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        if _is_missing(module_name, error):
            raise ScopaError(
                tr(
                    "there is no module {module} in the working folder or among the installed "
                    "ones; mine:play names the function play in mine.py",
                    module=quoted(module_name),
                )
            ) from None
        cause = _described(error, bot_name)
        raise ScopaError(
            tr("the bot {bot} cannot be imported: {cause}", bot=bot_name, cause=cause)
        ) from error


def _is_missing(module_name: str, error: BaseException) -> bool:
    """Whether the module or its package is missing, and not something that it imports."""
    return isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(f"{error.name}.")


def _described(error: BaseException, bot_name: str) -> str:
    """An exception in one line, with the last place that it passed in the bot's own package."""
    summary = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
    places = [
        f"{frame.f_code.co_filename}:{line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if _package_of(frame.f_globals.get("__name__", "")) == _package_of(bot_name)
    ]
    # A syntax error names its own place, and a call with the wrong arguments has none.
    return f"{summary} ({places[-1]})" if places else summary


def _package_of(name: str) -> str:
    return re.split("[.:]", name)[0]
