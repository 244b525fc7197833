"""The time to write a player's page from a graded archive of 1,000 games."""

from functools import partial

from benchmarks.inputs import FOLDER, games_file
from benchmarks.measuring import baseline, best, tool


def main():
    path, db = games_file(1000), ("--db", FOLDER / "pages.duckdb")
    tool("load", path, *db)
    tool("analyze", "--effort", "quick", *db)
    page = partial(tool, "report", "greedy", "--html", FOLDER / "site", *db)
    base, *costs = best([partial(baseline, path), page, partial(page, "--game-pages", 0)], 3)
    for label, (wall, _, _) in zip(("with its 3 game pages", "alone"), costs, strict=True):
        print(f"a player's page, {label}: {wall:.2f} s, {wall / base.wall:.1f} times the baseline")


if __name__ == "__main__":
    main()
