"""`validate` on an app's nested log, beside `json.loads` on that file, and beside the notation."""

from functools import partial

from benchmarks import inputs
from benchmarks.measuring import baseline, best, tool
from benchmarks.scale import SMALL


def validate(source, jobs):
    return tool("validate", source, "--jobs", jobs, *inputs.NESTED_FLAGS)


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
            flush=True,
        )


if __name__ == "__main__":
    main()
