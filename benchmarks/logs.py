"""`validate` on an app's nested log and on a sheet, beside the same games in the notation."""

import json
import time
from functools import partial

from benchmarks import inputs
from benchmarks.measuring import baseline, best, tool
from benchmarks.scale import SMALL
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.sources import find_sources
from scopa_logs.notation.reading import parts_of
from scopa_logs.notation.record import Record
from scopa_logs.replay.referee import replay
from scopa_logs.support.parallel import garbage_collection_paused


def validate(source, jobs):
    flags = [f"--column={column}" for column in inputs.NESTED_COLUMNS]
    return tool("validate", source, "--jobs", jobs, *flags)


def replay_alone(log):
    """The replay's CPU time over that of `json.loads`. They take turns, a part at a time."""
    options = ReadOptions.of(columns=list(inputs.NESTED_COLUMNS))
    parsing = replaying = 0
    with find_sources([log]) as (source,), log.open() as lines:
        for part in parts_of(source, options):
            with garbage_collection_paused():
                records = [found for found in part.records() if isinstance(found, Record)]
                texts = [next(lines) for _ in records]
                start = time.process_time()
                for text in texts:
                    json.loads(text)
                middle = time.process_time()
                for record in records:
                    replay(record)
                parsing += middle - start
                replaying += time.process_time() - middle
    return replaying / parsing


def sheet_of_results():
    sheet = inputs.results_sheet(20_000)
    converted = sheet.with_suffix(".converted.jsonl")
    converted.unlink(missing_ok=True)
    tool("convert", sheet, "--output", converted)
    runs = [partial(tool, "validate", source, "--jobs", 1) for source in (sheet, converted)]
    own, notation = best(runs, times=3)
    print("== a sheet of 20,000 results")
    print(
        f"CPU {own.cpu:.1f} s with one job; {own.megabytes} MB; "
        f"{own.cpu / notation.cpu:.2f} times the same games in the notation"
    )


def main():
    games = inputs.games_file(SMALL)
    logs = {
        "only the player, card and capture": inputs.nested(games),
        "also the table and the hand": inputs.nested(games, with_tables=True),
    }
    for label, log in logs.items():
        base, one, two, notation = best(
            [
                partial(baseline, log),
                partial(validate, log, 1),
                partial(validate, log, 2),
                partial(tool, "validate", games, "--jobs", 1),
            ],
            times=3,
        )
        print(f"== 10,000 games, one on each line, with {label}; {log.stat().st_size >> 20} MB")
        print(
            f"CPU {one.cpu / base.cpu:.1f} and {two.cpu / base.cpu:.1f} times the baseline of "
            f"{base.cpu:.2f} s, with one job and two; {two.wall:.1f} s; "
            f"{max(one.megabytes, two.megabytes)} MB; "
            f"{one.cpu / notation.cpu:.2f} times the same games in the notation",
        )
        print(f"the replay alone, without any reading: {replay_alone(log):.1f} times", flush=True)
    sheet_of_results()


if __name__ == "__main__":
    main()
