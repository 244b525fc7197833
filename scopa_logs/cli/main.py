"""The commands, and the one place where faults become exit codes."""

import errno
import os
import sys
import warnings
from collections.abc import Sequence
from typing import Annotated

import typer

from scopa_logs.cli.commands import (
    analyze,
    convert,
    drill,
    explain,
    games,
    hint,
    load,
    play,
    record,
    remove,
    rename,
    report,
    review,
    rules,
    schema,
    show,
    simulate,
    sql,
    stats,
    template,
    undo,
    validate,
)
from scopa_logs.cli.exit_codes import FAILED, INTERRUPTED, OK, PIPE_CLOSED
from scopa_logs.cli.help import Command, Group
from scopa_logs.cli.options import LANG_HELP, with_language_option
from scopa_logs.cli.settings import read_settings
from scopa_logs.support.errors import ScopaError, cause_of
from scopa_logs.support.language import Language, speaking, switch_to, system_language
from scopa_logs.support.messages import tr
from scopa_logs.support.text import printable

# How polars warns, as it is imported, that it is about to crash. duckdb would crash without a word,
# so every module imports polars first: see `force-to-top` in pyproject.toml.
_OLD_PROCESSOR = "Missing required CPU features"
COMMANDS = {
    "Every day": (
        validate.validate,
        load.load,
        stats.stats,
        analyze.analyze,
        report.report,
        review.review,
    ),
    "Learning to play": (play.play, hint.hint, drill.drill),
    "Making records": (template.template, record.record, convert.convert, simulate.simulate),
    "The archive": (games.games, show.show, sql.sql, remove.remove, rename.rename, undo.undo),
    "Reference": (rules.rules, explain.explain, schema.schema),
}

app = typer.Typer(
    name="scopa-logs",
    cls=Group,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _panel, _commands in COMMANDS.items():
    for _command in _commands:
        _class = stats.WithTopics if _command is stats.stats else Command
        app.command(cls=_class, rich_help_panel=_panel)(with_language_option(_command))


def _print_version(asked: bool) -> None:
    if asked:
        from scopa_logs import __version__

        print(f"scopa-logs {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
    lang: Annotated[
        Language | None, typer.Option("--lang", envvar="SCOPA_LOGS_LANG", help=LANG_HELP)
    ] = None,
) -> None:
    """Referee, archive and coach for recorded games of Scopa.

    Each command has a --help of its own, with an example. A file scopa.toml in the working folder
    can give defaults for --rules, --points, --tie-break, --title and --lang.
    """
    if lang:
        switch_to(lang)
    context.default_map = {context.invoked_subcommand or "": read_settings(not lang)}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit code."""
    warnings.filterwarnings("error", _OLD_PROCESSOR, RuntimeWarning)
    with speaking(system_language()):
        return _run(arguments)


def _run(arguments: Sequence[str] | None) -> int:
    try:
        try:
            app(arguments, prog_name="scopa-logs")
        finally:
            sys.stdout.flush()
    except SystemExit as done:
        # typer has its own handling of a closed pipe, which ends in this exit.
        if isinstance(done.__context__, BrokenPipeError):
            return PIPE_CLOSED
        return int(done.code or OK)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if _is_closed_pipe(error):
            return PIPE_CLOSED
        if os.environ.get("SCOPA_LOGS_DEBUG"):
            raise
        print(printable(tr("error: {cause}", cause=_explained(error))), file=sys.stderr)
        return FAILED
    return OK


def _is_closed_pipe(error: Exception) -> bool:
    # Windows reports it as an invalid argument.
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _explained(error: Exception) -> str:
    if isinstance(error, ScopaError):
        return str(error)
    if isinstance(error, RuntimeWarning) and str(error).startswith(_OLD_PROCESSOR):
        return tr(
            "this command needs a processor with AVX2, which this computer lacks: "
            "`validate` works without it"
        )
    if isinstance(error, MemoryError):
        return tr("out of memory")
    if isinstance(error, OSError):
        cause = cause_of(error)
        if error.errno == errno.ENOSPC:
            cause = tr("the disk is full")
        return f"{error.filename}: {cause}" if error.filename else cause
    # By its name, since importing the class would slow every start.
    if type(error).__name__ == "BrokenProcessPool":
        return tr(
            "a worker process was killed, perhaps for want of memory: "
            "`load`, `validate`, `analyze` and `report` need less with --jobs 1"
        )
    return tr(
        "scopa-logs itself is at fault ({error}). SCOPA_LOGS_DEBUG=1 shows where", error=repr(error)
    )
