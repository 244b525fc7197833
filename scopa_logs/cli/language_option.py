"""`--lang`, which every command takes, before its name or after it."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated

from typer import Option

from scopa_logs.support.language import Language, switch_to

LANG_HELP = "By default, the system's language."
Lang = Annotated[Language | None, Option("--lang", help=LANG_HELP)]


def with_language_option(command: Callable[..., None]) -> Callable[..., None]:
    """The command with `--lang` added to the signature that typer reads."""

    @functools.wraps(command)
    def wrapper(lang: Language | None = None, **arguments: object) -> None:
        if lang:
            switch_to(lang)
        command(**arguments)

    added = inspect.Parameter("lang", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Lang)
    parameters = [*inspect.signature(command).parameters.values(), added]
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper
