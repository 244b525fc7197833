"""`validate`, `load` and the questions at scale, each beside its baseline in the same run."""

from functools import partial

from benchmarks import inputs
from benchmarks.measuring import baseline, best, tool
from scopa_logs.stats.questions import TOPICS

SMALL, LARGE = 10_000, 100_000
DB = inputs.FOLDER / "bench.duckdb"
QUESTIONS = [
    *(["stats", topic] for topic in TOPICS if topic != "versus"),
    ["stats", "versus", "random", "greedy"],
    ["report", "greedy"],
    ["stats", "mistakes", "--by", "deal"],
]


def validate(source, jobs):
    return tool("validate", source, "--jobs", jobs)


def load(source, jobs):
    DB.unlink(missing_ok=True)
    return tool("load", source, "--db", DB, "--jobs", jobs)


def throughput(label, source, times, commands=(validate, load)):
    """Prints each command's costs, and returns its seconds with two jobs."""
    runs = [partial(command, source, jobs) for command in commands for jobs in (1, 2)]
    base, *costs = best([partial(baseline, source), *runs], times)
    print(f"== {label}, best of {times}; baseline {base.cpu:.2f} s of CPU")
    for command, one, two in zip(commands, costs[::2], costs[1::2], strict=True):
        print(
            f"{command.__name__:9} CPU {one.cpu / base.cpu:.2f} and {two.cpu / base.cpu:.2f} times "
            f"the baseline with one job and two; {two.wall:.1f} s, {one.wall / two.wall:.2f} times "
            f"faster; {max(one.megabytes, two.megabytes)} MB"
        )
    if load in commands:
        (again,) = best([partial(tool, "load", source, "--db", DB)], times)
        print(f"second load {again.wall:.2f} s; archive {DB.stat().st_size >> 20} MB", flush=True)
    return [cost.wall for cost in costs[1::2]]


def questions(label):
    """Their baseline is `stats overview`, which is little more than the start-up."""
    costs = best([partial(tool, *question, "--db", DB) for question in QUESTIONS], 3)
    print(f"== {label}, best of 3")
    for question, cost in zip(QUESTIONS, costs, strict=True):
        print(f"{' '.join(question):28} {cost.wall:.2f} s, {cost.wall / costs[0].wall:.1f} times")


def main():
    one, small, large = (inputs.games_file(games) for games in (1, SMALL, LARGE))
    print(f"validate on one game: {best([partial(tool, 'validate', one)], 5)[0].wall:.2f} s")
    before = throughput("10,000 games in one file", small, 3)
    throughput("10,000 files of one game", inputs.small_files(small), 3)
    throughput("10,000 games among 1,000 names", inputs.many_names(small), 2)
    throughput("10,000 games with meta on each play", inputs.with_meta(small), 2)
    throughput("10,000 games in lower case", inputs.lower_case(small), 2, [validate])
    both = inputs.lower_case(inputs.many_names(small))
    throughput("10,000 games in lower case among 1,000 names", both, 2, [validate])
    after = throughput("100,000 games in one file", large, 1)
    for name, few, many in zip(("validate", "load"), before, after, strict=True):
        print(f"{name}: ten times the games take {many / few:.1f} times as long")
    questions("100,000 games, ungraded")
    inputs.as_if_graded(DB, LARGE)
    questions("100,000 games, graded")


if __name__ == "__main__":
    main()
