"""Every question that the archive answers.

A new one is a file in `sql/`, an entry here, and its words in `reports/words/headings.py`.
"""

from dataclasses import dataclass, replace

from scopa_logs.game.awards import EXTRAS
from scopa_logs.stats.intervals import Measure, MeasureKind

BY_GAME = ("player", "opponent", "month", "event", "stage", "rules")
BY_ROUND = (*BY_GAME, "seat")


@dataclass(frozen=True, kw_only=True)
class Question:
    """A table that can be asked for. Its query gives `grp`, its keys and its measures."""

    # Names its file in `sql/`, and its words in `reports/words/headings.py`.
    name: str
    measures: tuple[Measure, ...]
    # Its usual grouping, and all that `--by` may choose.
    by: str | None = None
    groupings: tuple[str, ...] = BY_GAME
    # The columns that tell the rows of one group apart.
    keys: tuple[str, ...] = ()
    # A column that orders the rows in place of the last key, highest first.
    rank_by: str | None = None
    # It compares players, so the others are counted even when only one is asked for.
    compares_players: bool = False
    needs_grades: bool = False
    # Of all players together it only repeats another table, so its topic then leaves it out.
    is_of_a_player: bool = False
    # On a screen with several players, only this many rows of each group.
    rows_per_group: int | None = None
    # Another file in place of its own: always, or only when it is grouped by deal.
    sql: str | None = None
    sql_by_deal: str | None = None

    def sql_file(self, by: str | None) -> str:
        if by == "deal" and self.sql_by_deal:
            return self.sql_by_deal
        return self.sql or self.name

    def measure(self, name: str) -> Measure:
        return next(measure for measure in self.measures if measure.name == name)


_ROUNDS = Measure("rounds")
# For a table that also counts rounds from scoresheets, but not in all its measures.
ROUNDS_WITH_PLAYS = Measure("rounds_with_plays")
_ROUNDS_WON = Measure("won", MeasureKind.RATE)
_MARGIN = Measure("margin", MeasureKind.MEAN)
_GAMES = Measure("games")
GAMES_WON = Measure("won", MeasureKind.RATE, of="games")
RATING = Measure("rating", MeasureKind.ESTIMATE)
POINTS_LOST = Measure("points_lost", MeasureKind.TALLY, of="graded_rounds")

OVERVIEW = Question(
    name="overview",
    measures=(
        _GAMES,
        Measure("players"),
        _ROUNDS,
        Measure("plays"),
        Measure("finished"),
        Measure("irregular"),
        Measure("scores_only"),
        Measure("graded"),
        Measure("first_date"),
        Measure("last_date"),
    ),
)

SCOPE = Question(
    name="scopa_rates",
    measures=(_ROUNDS, Measure("made", MeasureKind.TALLY), Measure("conceded", MeasureKind.TALLY)),
    by="player",
    groupings=BY_ROUND,
)
SCOPE_BY_KIND = replace(SCOPE, name="scopa_kinds", sql=SCOPE.name, by=None)
SCOPE_BY_SEAT = replace(SCOPE, name="scopa_seats", sql=SCOPE.name, by="seat")
SCOPE_BY_DEAL = Question(
    name="scopa_deals", measures=SCOPE.measures, by="deal", groupings=("deal",)
)
SCOPE_BY_CARD = Question(
    name="scopa_cards",
    measures=(Measure("scope", MeasureKind.RATE, of="all_scope"),),
    keys=("value",),
)
SCOPE_IN_A_ROUND = Question(
    name="scopa_counts",
    measures=(Measure("rounds", MeasureKind.RATE, of="all_rounds"),),
    keys=("in_round",),
)
WINS_WITH_MOST_SCOPE = Question(
    name="scopa_wins", measures=(Measure("won", MeasureKind.RATE, of="ahead"),), keys=("span",)
)

PRIMIERA = Question(
    name="primiera_outcomes",
    measures=(
        _ROUNDS,
        _ROUNDS_WON,
        Measure("tied", MeasureKind.RATE),
        Measure("forfeited", MeasureKind.RATE, of=ROUNDS_WITH_PLAYS.name),
        Measure("score", MeasureKind.MEAN, of=ROUNDS_WITH_PLAYS.name),
        Measure("margin", MeasureKind.MEAN, of=ROUNDS_WITH_PLAYS.name),
        ROUNDS_WITH_PLAYS,
    ),
    by="player",
    groupings=BY_ROUND,
)
SEVENS = Question(
    name="primiera_sevens", measures=(_ROUNDS, _ROUNDS_WON), groupings=BY_ROUND, keys=("sevens",)
)
DECIDERS = Question(
    name="primiera_deciders",
    measures=(Measure("decided", MeasureKind.RATE, of="won"),),
    keys=("decided_by",),
    rank_by="decided",
)
PRIMIERA_LOSSES = replace(
    DECIDERS,
    name="primiera_losses",
    measures=(Measure("decided", MeasureKind.RATE, of="lost"),),
    is_of_a_player=True,
)

SOURCES = Question(
    name="points_sources",
    measures=(
        _ROUNDS,
        Measure("points", MeasureKind.TALLY),
        Measure("cards", MeasureKind.RATE),
        Measure("coins", MeasureKind.RATE),
        Measure("settebello", MeasureKind.RATE),
        Measure("primiera", MeasureKind.RATE),
        Measure("scope", MeasureKind.TALLY),
        Measure("extras", MeasureKind.TALLY),
        *(Measure(name, MeasureKind.TALLY) for name in EXTRAS),
    ),
    by="player",
    groupings=BY_ROUND,
)
MARGINS = Question(
    name="points_margins",
    measures=(
        _ROUNDS,
        _MARGIN,
        _ROUNDS_WON,
        Measure("tied", MeasureKind.RATE),
        Measure("lost", MeasureKind.RATE),
    ),
    by="seat",
    groupings=BY_ROUND,
)
LUCK = Question(
    name="points_luck",
    measures=(
        _ROUNDS,
        _MARGIN,
        Measure("skill", MeasureKind.MEAN),
        Measure("luck", MeasureKind.MEAN),
    ),
    by="player",
    groupings=BY_ROUND,
    needs_grades=True,
)

CHANCES = Question(
    name="mistakes_chances",
    measures=(
        Measure("plays"),
        Measure("breaches"),
        Measure("graded_rounds"),
        POINTS_LOST,
        Measure("scope_passed", MeasureKind.RATE, of="scopa_chances"),
        Measure("settebelli_passed", MeasureKind.RATE, of="settebello_chances"),
        Measure("scope_given", MeasureKind.RATE, of="tables_left"),
        Measure("settebelli_given", MeasureKind.RATE, of="settebello_risks"),
    ),
    by="player",
    groupings=(*BY_ROUND, "deal"),
    sql_by_deal="mistakes_chances_by_deal",
)
BREACHES = Question(
    name="mistakes_breaches", measures=(Measure("breaches"),), by="player", keys=("code",)
)
GRADES = Question(
    name="mistakes_grades",
    measures=(
        Measure("decisions"),
        Measure("good"),
        Measure("unclear"),
        Measure("inaccuracies"),
        Measure("mistakes"),
        Measure("blunders"),
    ),
    by="player",
    needs_grades=True,
)
LEAKS = Question(
    name="mistakes_leaks",
    measures=(
        Measure("times"),
        Measure("cost", MeasureKind.TALLY),
        Measure("others", MeasureKind.TALLY, of="others_rounds"),
    ),
    by="player",
    groupings=("player",),
    keys=("reason",),
    rank_by="cost",
    compares_players=True,
    needs_grades=True,
    rows_per_group=3,
)

RESULTS = Question(name="results", measures=(_GAMES, GAMES_WON, Measure("drew"), Measure("lost")))
# Only for `versus`, since it needs an opponent. Its `deals` are whole rounds' cards.
MIRRORED = Question(
    name="mirrored",
    measures=(Measure("deals"), Measure("margin", MeasureKind.MEAN, of="deals")),
    by="player",
)
STANDINGS = Question(
    name="standings",
    measures=(*RESULTS.measures, RATING),
    groupings=("opponent", "month", "event", "stage", "rules"),
    keys=("player",),
    rank_by=RATING.low_column,
)
# It has no intervals and an order of its own, so `league.py` answers it.
LEAGUE = Question(name="league", measures=(_GAMES,), groupings=("event", "stage", "month", "rules"))
OPPONENTS_AND_PARTNERS = Question(
    name="opponents_and_partners",
    measures=(_GAMES, GAMES_WON, Measure("lost")),
    keys=("role", "name"),
    rank_by="games",
)
TIMELINE = Question(
    name="timeline", measures=(Measure("date"), RATING, POINTS_LOST), keys=("games",)
)
STRETCHES = Question(
    name="stretches", measures=(Measure("date"), POINTS_LOST), keys=("games",), needs_grades=True
)

# Each topic's tables, the main one first.
TOPICS: dict[str, dict[str, Question]] = {
    "overview": {"archive": OVERVIEW},
    "league": {"league": LEAGUE},
    "scopa": {
        "rates": SCOPE,
        "kinds": SCOPE_BY_KIND,
        "seats": SCOPE_BY_SEAT,
        "deals": SCOPE_BY_DEAL,
        "cards": SCOPE_BY_CARD,
        "counts": SCOPE_IN_A_ROUND,
        "wins": WINS_WITH_MOST_SCOPE,
    },
    "primiera": {
        "outcomes": PRIMIERA,
        "sevens": SEVENS,
        "deciders": DECIDERS,
        "losses": PRIMIERA_LOSSES,
    },
    "points": {"sources": SOURCES, "dealer": MARGINS, "luck": LUCK},
    "mistakes": {"rates": CHANCES, "breaches": BREACHES, "grades": GRADES, "leaks": LEAKS},
    "players": {"standings": STANDINGS},
    "versus": {
        "results": replace(RESULTS, by="player"),
        "points": SOURCES,
        "luck": LUCK,
        "mirrored": MIRRORED,
    },
}
