"""The time to write a club's site, and one player's page, from 1,000 graded games."""

from functools import partial

from benchmarks.inputs import FOLDER, club_season, games_file
from benchmarks.measuring import baseline, best, tool

_MEMBERS = 200


def main():
    path, db = club_season(games_file(1000), _MEMBERS), ("--db", FOLDER / "club.duckdb")
    tool("load", path, *db)
    tool("analyze", "--effort", "quick", *db)
    site = partial(tool, "report", "--all", "--html", FOLDER / "site", *db)
    measures = {
        f"the site of {_MEMBERS} players": site,
        "the same in Italian": partial(site, "--lang", "it"),
        "the same with one job": partial(site, "--jobs", 1),
        "one player's pages": partial(tool, "report", "bot-0", "--html", FOLDER / "player", *db),
    }
    base, *costs = best([partial(baseline, path), *measures.values()], 3)
    print(f"the baseline: {base.wall:.2f} s")
    for label, cost in zip(measures, costs, strict=True):
        ratio = cost.wall / base.wall
        print(f"{label}: {cost.wall:.1f} s, {ratio:.0f} times the baseline, {cost.megabytes} MB")


if __name__ == "__main__":
    main()
