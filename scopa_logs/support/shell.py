"""Commands for the user to paste."""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from scopa_logs.support.archive_files import usual_archive

# Characters that cmd.exe, PowerShell or both would act on outside quotes.
_SPECIAL = re.compile(r"[^\w./\\:=+-]+")
# Windows programs take backslashes literally, except before a quote.
_BACKSLASHES_BEFORE_QUOTE = re.compile(r'\\+(?="|\Z)')


def command_line(words: Sequence[str]) -> str:
    """The words as one line, quoted for this system's shell."""
    if sys.platform == "win32":
        return " ".join(map(_for_windows, words))
    return shlex.join(words)


def suggested_command(
    words: Sequence[str], arguments: Sequence[str], archive: Path | None = None
) -> str:
    """A command of ours, with its flags in `words`. No argument is taken for a flag."""
    if archive and archive != usual_archive():
        words = [*words, "--db", str(archive)]
    command, *flags = words
    if any(argument.startswith("-") and argument != "-" for argument in arguments):
        return command_line(["scopa-logs", command, *flags, "--", *arguments])
    return command_line(["scopa-logs", command, *arguments, *flags])


def _for_windows(word: str) -> str:
    """One spelling for both cmd.exe and PowerShell, which share only double quotes.

    A few words have none, and get that of cmd.exe: those with a backtick, a curly double quote,
    `$$`, a `$` at the start, or a backslash before a quote. `%NAME%` is safe unless NAME is set.
    """
    if "$" in word and not _SPECIAL.match(word):
        # PowerShell reads a variable in "a$b", but not in a"$"b.
        return _SPECIAL.sub(lambda special: _in_quotes(special[0]), word)
    if not word or _SPECIAL.search(word):
        return _in_quotes(word)
    return word


def _in_quotes(text: str) -> str:
    escaped = _BACKSLASHES_BEFORE_QUOTE.sub(r"\g<0>\g<0>", text).replace('"', '""')
    return f'"{escaped}"'
