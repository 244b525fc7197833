"""Every question that `stats` answers. A new one is a file in `sql/` and an entry here."""

from typing import NamedTuple

from scopa_logs.stats.measures import Measure

BY_GAME = ("player", "opponent", "month", "event", "rules")
BY_ROUND = (*BY_GAME, "seat")


class Question(NamedTuple):
    """`keys` are the columns that always group it; `by` is its usual grouping, of `groupings`."""

    sql: str
    title: str
    measures: tuple[Measure, ...]
    by: str | None = None
    groupings: tuple[str, ...] = BY_GAME
    keys: tuple[str, ...] = ()
    # A column to rank the rows by, highest first, in place of their keys.
    rank: str | None = None
    note: str | None = None
    # It compares players, so the others are counted even when one is asked for.
    whole_field: bool = False
    needs_grades: bool = False
    # On a screen with several groups, only this many rows of each.
    top: int | None = None


def _plain(*names: str) -> tuple[Measure, ...]:
    return tuple(Measure(name, name.replace("_", " ")) for name in names)


def _rates(of: str, *names: str) -> tuple[Measure, ...]:
    return tuple(Measure(name, name, "rate", of) for name in names)


_ROUNDS = Measure("rounds", "rounds")
_SCOPE = (
    _ROUNDS,
    Measure("made", "made a round", "tally"),
    Measure("conceded", "conceded a round", "tally"),
)
_MARGIN = Measure("margin", "margin a round", "mean")
_RESULTS = (*_plain("games"), Measure("won", "won", "rate", "games"), *_plain("drew", "lost"))
RATING = Measure("rating", "rating", "estimate")
POINTS_LOST = Measure("points_lost", "points lost a round", "tally", "graded_rounds")

OVERVIEW = Question(
    "overview",
    "The archive",
    _plain("games", "players", "rounds", "plays", "finished", "irregular", "scores_only", "graded")
    + _plain("first_date", "last_date"),
)
SCOPE = Question("scopa_rates", "Scope", _SCOPE, "player", BY_ROUND)
SCOPE_BY_DEAL = Question(
    "scopa_deals", "Scope by deal within the round", _SCOPE, "deal", groupings=("deal",)
)
PRIMIERA = Question(
    "primiera_outcomes",
    "The primiera",
    (
        _ROUNDS,
        *_rates("rounds", "won", "tied", "forfeited"),
        Measure("score", "score", "mean"),
        Measure("margin", "margin over the best rival", "mean"),
    ),
    "player",
    BY_ROUND,
    note="Forfeited: not won, for want of a suit.",
)
SEVENS = Question(
    "primiera_sevens",
    "The primiera by sevens held",
    (_ROUNDS, *_rates("rounds", "won")),
    groupings=BY_ROUND,
    keys=("sevens",),
)
SOURCES = Question(
    "points_sources",
    "Where the points come from",
    (
        _ROUNDS,
        Measure("points", "points a round", "tally"),
        *_rates("rounds", "cards", "coins", "settebello", "primiera"),
        Measure("scope", "scope a round", "tally"),
        Measure("extras", "napola and rebello", "tally"),
    ),
    "player",
    BY_ROUND,
)
MARGINS = Question(
    "points_margins",
    "Rounds as dealer and not",
    (_ROUNDS, _MARGIN, *_rates("rounds", "won", "tied", "lost")),
    "seat",
    BY_ROUND,
)
LUCK = Question(
    "points_luck",
    "Skill and luck",
    (
        _ROUNDS,
        _MARGIN,
        Measure("skill", "from skill", "mean"),
        Measure("luck", "from the cards", "mean"),
    ),
    "player",
    BY_ROUND,
    note="Skill is the others' points lost, less one's own. The rest is the cards.",
    needs_grades=True,
)
CHANCES = Question(
    "mistakes_chances",
    "Mistakes",
    (
        *_plain("plays", "breaches", "graded_rounds"),
        POINTS_LOST,
        Measure("scope_passed", "scope passed up", "rate", "scopa_chances"),
        Measure("settebelli_passed", "settebelli passed up", "rate", "settebello_chances"),
        Measure("scope_given", "tables left and swept", "rate", "tables_left"),
        Measure("settebelli_given", "settebelli given away", "rate", "settebello_risks"),
    ),
    "player",
    (*BY_ROUND, "deal"),
    note="Passing up and giving away are facts, not verdicts: either can be the best move.",
)
BREACHES = Question(
    "mistakes_breaches", "Breaches of the rules", _plain("breaches"), "player", keys=("code",)
)
GRADES = Question(
    "mistakes_grades",
    "Grades",
    _plain("decisions", "good", "unclear", "inaccuracies", "mistakes", "blunders"),
    "player",
    needs_grades=True,
)
LEAKS = Question(
    "mistakes_leaks",
    "Leaks, the costliest first",
    (
        *_plain("times"),
        Measure("cost", "points a round", "tally"),
        Measure("others", "other players", "tally", "others_rounds"),
    ),
    "player",
    ("player",),
    keys=("reason",),
    rank="cost",
    whole_field=True,
    top=3,
    needs_grades=True,
)
RESULTS = Question("results", "Results", _RESULTS)
STANDINGS = Question(
    "standings",
    "Standings",
    (*_RESULTS, RATING),
    groupings=("opponent", "month", "event", "rules"),
    keys=("player",),
    rank="rating_low",
    note="Ratings start at 25 and count every finished game in the archive. "
    "The order is by the low end of the interval.",
)
COMPANY = Question(
    "company",
    "Opponents and partners",
    (*_plain("games"), Measure("won", "won", "rate", "games"), *_plain("lost")),
    keys=("role", "name"),
    rank="games",
)
TIMELINE = Question(
    "timeline", "Over time", (*_plain("date"), RATING, POINTS_LOST), keys=("games",)
)

# Each topic's tables, the main one first.
TOPICS: dict[str, dict[str, Question]] = {
    "overview": {"archive": OVERVIEW},
    "scopa": {
        "rates": SCOPE,
        "kinds": SCOPE._replace(title="Scope for a side, by kind of game", by=None),
        "seats": SCOPE._replace(title="Scope as dealer and not", by="seat"),
        "deals": SCOPE_BY_DEAL,
        "cards": Question(
            "scopa_cards",
            "Scope by the value of the sweeping card",
            (Measure("scope", "share of scope", "rate", "all_scope"),),
            keys=("value",),
        ),
        "counts": Question(
            "scopa_counts",
            "Scope in a round, all sides together",
            (Measure("rounds", "share of rounds", "rate", "all_rounds"),),
            keys=("in_round",),
        ),
        "wins": Question(
            "scopa_wins",
            "The side with the most scope",
            (Measure("won", "also wins it", "rate", "ahead"),),
            keys=("span",),
        ),
    },
    "primiera": {
        "outcomes": PRIMIERA,
        "sevens": SEVENS,
        "deciders": Question(
            "primiera_deciders",
            "What decided the primiera",
            (Measure("decided", "share of those won", "rate", "won"),),
            keys=("decided_by",),
            rank="decided",
        ),
    },
    "points": {"sources": SOURCES, "dealer": MARGINS, "luck": LUCK},
    "mistakes": {"rates": CHANCES, "breaches": BREACHES, "grades": GRADES, "leaks": LEAKS},
    "players": {"standings": STANDINGS},
    "versus": {
        "results": RESULTS._replace(by="player"),
        "points": SOURCES,
        "luck": LUCK,
    },
}
