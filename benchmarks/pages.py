"""The time to write a player's page from a graded archive of 1,000 games."""

import sys

from benchmarks.scale import BASELINE, FOLDER, best, games_file, measured, tool


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    path, db = games_file(1000), ("--db", FOLDER / "pages.duckdb")
    tool("load", path, *db)
    tool("analyze", "--effort", "quick", *db)
    baseline = best(lambda: measured([sys.executable, "-c", BASELINE, path]), 3).wall
    for label, more in (("with its 3 game pages", ()), ("alone", ("--game-pages", 0))):
        command = ("report", "greedy", "--html", FOLDER / "site", *db, *more)
        wall = best(lambda command=command: tool(*command), 3).wall
        print(f"a player's page, {label}: {wall:.2f} s, {wall / baseline:.1f} times the baseline")


if __name__ == "__main__":
    main()
