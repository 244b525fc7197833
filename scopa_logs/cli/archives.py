"""Opening the games that a command is about, and printing its tables."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import polars as pl

from scopa_logs.cli.options import STANDARD_OUTPUT, OutputOptions, SourceOptions
from scopa_logs.cli.outputs import writing_to
from scopa_logs.jobs.outputs import Guard
from scopa_logs.reports.files import exports
from scopa_logs.store import connection
from scopa_logs.store.connection import Database
from scopa_logs.store.games import require_games


@contextmanager
def open_games(source: SourceOptions, may_be_empty: bool = False) -> Iterator[Database]:
    if source.from_:
        # Imported here, since a question to the archive has no need of the readers.
        from scopa_logs.cli.from_files import database_of_files

        with database_of_files(source.from_, source.options()) as database:
            yield database
        return
    source.remark_if_given()
    with connection.reading(source.db) as database:
        if not may_be_empty:
            require_games(database)
        yield database


def export(out: OutputOptions, tables: Mapping[str, pl.DataFrame], guard: Guard) -> None:
    """Write the tables in a form for programs: anything but the terminal's."""
    if out.output is None or out.output == STANDARD_OUTPUT:
        sys.stdout.flush()
        format = "csv" if out.format == "table" else out.format
        first_table = next(iter(tables.values()))
        exports.write(first_table, format, sys.stdout.buffer, sys.stdout.isatty())
    else:
        file_format = exports.format_for(out.output, out.format)
        with writing_to(out.output, guard) as file:
            exports.save(tables, file, file_format)
