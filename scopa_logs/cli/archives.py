"""Opening the games that a command is about, and printing its tables."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from scopa_logs.cli.options import STANDARD_OUTPUT, OutputOptions, SourceOptions
from scopa_logs.cli.printing import remark
from scopa_logs.reports import exports
from scopa_logs.store import connection
from scopa_logs.store.connection import Database
from scopa_logs.store.games import require_games, was_loaded
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr


@contextmanager
def open_games(
    source: SourceOptions, output: Path | None = None, may_be_empty: bool = False
) -> Iterator[Database]:
    """`output` is what the command will write, which must not be a source of the games."""
    if source.from_:
        # Imported here, since a question to the archive has no need of the readers.
        from scopa_logs.cli.from_files import database_of_files

        with database_of_files(source.from_, source.options(), output) as database:
            yield database
        return
    source.remark_if_given()
    with connection.reading(source.db) as database:
        if not may_be_empty:
            require_games(database)
        if output and was_loaded(database, output):
            raise ScopaError(
                tr(
                    "games were loaded from {path}, and it is left as it is: "
                    "choose another name for the output",
                    path=output,
                )
            )
        yield database


def export(out: OutputOptions, tables: Mapping[str, pl.DataFrame]) -> None:
    """Write the tables in a form for programs: anything but the terminal's."""
    if out.output is None or out.output == STANDARD_OUTPUT:
        sys.stdout.flush()
        format = "csv" if out.format == "table" else out.format
        first_table = next(iter(tables.values()))
        exports.write(first_table, format, sys.stdout.buffer, sys.stdout.isatty())
    else:
        exports.save(tables, out.output, exports.format_for(out.output, out.format))
        remark(tr("Wrote {path}", path=out.output))
