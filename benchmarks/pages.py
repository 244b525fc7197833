"""The time to write a club's site, and one player's page, from 1,000 graded games."""

import argparse
from functools import partial

from benchmarks.inputs import FOLDER, club_season, games_file
from benchmarks.measuring import baseline, best, tool
from scopa_logs.replay.identity import short_hash

_MEMBERS = 200


def _graded_archive(path, name, executable=None):
    """Its `--db` flag. Each build gets its own, since it may not read another's."""
    db = ("--db", FOLDER / f"{name}.duckdb")
    tool("load", path, *db, executable=executable)
    tool("analyze", "--effort", "quick", *db, executable=executable)
    return db


def _other_builds_site(path, executable):
    # By the path, so that two other builds do not meet in one archive.
    name = f"club-{short_hash(executable)}"
    db = _graded_archive(path, name, executable)
    return partial(tool, "report", "--all", "--html", FOLDER / name, *db, executable=executable)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", nargs="?", help="the scopa-logs of another build, to compare with")
    other = parser.parse_args().other
    path = club_season(games_file(1000), _MEMBERS)
    db = _graded_archive(path, "club")
    site = partial(tool, "report", "--all", "--html", FOLDER / "site", *db)
    measures = {
        f"the site of {_MEMBERS} players": site,
        "the same in Italian": partial(site, "--lang", "it"),
        "the same with one job": partial(site, "--jobs", 1),
        "one player's pages": partial(tool, "report", "bot-0", "--html", FOLDER / "player", *db),
    }
    if other:
        measures["the other build's site"] = _other_builds_site(path, other)
    base, *costs = best([partial(baseline, path), *measures.values()], 3)
    print(f"the baseline: {base.wall:.2f} s")
    for label, cost in zip(measures, costs, strict=True):
        ratio = cost.wall / base.wall
        print(f"{label}: {cost.wall:.1f} s, {ratio:.0f} times the baseline, {cost.megabytes} MB")
    if other:
        ours, theirs = costs[0], costs[-1]
        print(
            f"our site takes {ours.wall / theirs.wall:.0%} of the other build's time, "
            f"and {ours.cpu / theirs.cpu:.0%} of its CPU time "
            f"({ours.cpu:.1f} s against {theirs.cpu:.1f} s)"
        )


if __name__ == "__main__":
    main()
