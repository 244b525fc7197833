"""What a reader has to know about the games behind a topic's tables."""

from dataclasses import dataclass, field

from scopa_logs.stats import coverage
from scopa_logs.stats.coverage import GradingProgress, Scoresheets, Variant
from scopa_logs.stats.topics import TopicRequest
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters

# These count games and players, where a difference in the rules misleads nobody.
_TOPICS_WITHOUT_ROUND_RATES = ("players", "overview")


@dataclass(frozen=True)
class Caveats:
    # The kinds of game among the chosen ones, the most played first. Empty if no game matches.
    variants: list[Variant]
    # Those whose figures mix several sets of rules.
    with_mixed_rules: list[Variant] = field(default_factory=list)
    # None where no table depends on grades.
    grading: GradingProgress | None = None
    # None where no table counts rounds.
    scoresheets: Scoresheets | None = None
    # Whether a table tells the dealer from the others.
    by_seat: bool = False
    # The kinds of game that the detailed tables leave out.
    left_out: list[Variant] = field(default_factory=list)
    # Whether no game matches since those of `play` are left out.
    has_only_practice: bool = False


def find_caveats(database: Database, request: TopicRequest, filters: Filters) -> Caveats:
    variants = coverage.variants(database, filters)
    if not variants:
        return Caveats(variants=[], has_only_practice=coverage.has_practice(database, filters))

    with_mixed_rules = []
    if request.topic not in _TOPICS_WITHOUT_ROUND_RATES and request.by != "rules":
        with_mixed_rules = [variant for variant in variants if variant.rule_sets > 1]

    grading = None
    needs_grades = any(question.needs_grades for question in request.questions.values())
    if needs_grades or request.topic == "mistakes":
        grading = coverage.grading_progress(database, filters)

    scoresheets = None
    if request.topic not in _TOPICS_WITHOUT_ROUND_RATES:
        scoresheets = coverage.scoresheets(database, filters)
    groupings = [request.by or question.by for question in request.questions.values()]
    return Caveats(
        variants=variants,
        with_mixed_rules=with_mixed_rules,
        grading=grading,
        scoresheets=scoresheets,
        by_seat="seat" in groupings,
    )
