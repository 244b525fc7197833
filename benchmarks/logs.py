"""`validate` on an app's nested log, beside `json.loads` on the same file."""

from benchmarks import inputs
from benchmarks.measuring import tool
from benchmarks.scale import SMALL, throughput


def validate(source, jobs):
    return tool("validate", source, "--jobs", jobs, *inputs.NESTED_FLAGS)


def main():
    games = inputs.games_file(SMALL)
    lean, full = inputs.nested(games), inputs.nested(games, with_tables=True)
    throughput("10,000 nested games, one on each line", lean, 3, [validate])
    throughput("10,000 nested games, with the table and hand at each play", full, 3, [validate])


if __name__ == "__main__":
    main()
