"""Loading a folder of 200 generated logs of Board Game Arena, and a report on their one regular."""

import json
import subprocess
import sys
from functools import partial

from benchmarks.inputs import FOLDER
from benchmarks.measuring import baseline, best, tool
from tests.bga import SiteLog
from tests.games import simulated

LOGS = 200
PLAYER = "Libeccio"
# Sentences, labels and changes of state make up most of a log of the site.
_LOG_BYTES = 300_000


def padded(log):
    """With events that mean nothing to us, to the size of a log of the site."""
    filler = {"type": "updateReflexionTime", "log": "", "args": {"delta": "40", "max": "180"}}
    public = [packet for packet in log.packets if packet["channel"].startswith("/table")]
    lacking = max(0, _LOG_BYTES - len(log.archive()))
    for packet in public:
        packet["data"] += [filler] * (lacking // len(json.dumps(filler)) // len(public))
    return log


def folder_of_logs():
    folder = FOLDER / "board-game-arena"
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(LOGS):
        events = simulated("bga", (PLAYER, f"bot-{number % 20}"), seed=number, bot="greedy")
        padded(SiteLog(events, table_id=700 + number)).save(str(folder / f"{number}.json"))
    return folder


def main():
    folder, archive = folder_of_logs(), FOLDER / "board-game-arena.duckdb"

    def load():
        archive.unlink(missing_ok=True)
        return tool("load", folder, "--jobs", 2, "--db", archive)

    base, loading = best([partial(baseline, folder), load], times=3)
    size = sum(path.stat().st_size for path in folder.iterdir())
    print(
        f"{LOGS} logs of {size >> 20} MB load in {loading.wall:.1f} s and {loading.megabytes} MB; "
        f"CPU {loading.cpu / base.cpu:.0f} times the baseline of {base.cpu:.2f} s",
        flush=True,
    )
    tool("analyze", "--effort", "quick", "--db", archive)
    command = [sys.executable, "-m", "scopa_logs", "report", PLAYER, "--db", archive]
    subprocess.run(command, check=True)


if __name__ == "__main__":
    main()
