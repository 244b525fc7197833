"""The words around the table of each question in `stats/questions.py`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from scopa_logs.game.awards import EXTRAS
from scopa_logs.reports.words.figures import has_plays, has_scoresheets
from scopa_logs.reports.words.notes import pooled_note
from scopa_logs.stats.answers import Answer
from scopa_logs.stats.intervals import Measure
from scopa_logs.stats.questions import GAMES_WON, Question
from scopa_logs.stats.selection import WHO
from scopa_logs.support.messages import tr, tr_noop


@dataclass(frozen=True)
class Wording:
    title: str
    # By a measure's name, where its label is not the usual one.
    labels: dict[str, str] = field(default_factory=dict)
    # Stands under the table.
    note: str | None = None
    # Added where some of the rounds are from scoresheets. Where all are, it stands alone.
    scoresheet_note: str | None = None
    # Stands in place of the table, if that has no rows and was asked for alone.
    empty_note: str | None = None


# By a question's name.
WORDING = {
    "overview": Wording(title=tr_noop("The archive")),
    "scopa_rates": Wording(title=tr_noop("Scope")),
    "scopa_kinds": Wording(title=tr_noop("Scope for a side, by kind of game")),
    "scopa_seats": Wording(title=tr_noop("Scope as dealer and not")),
    "scopa_deals": Wording(title=tr_noop("Scope by deal within the round")),
    "scopa_cards": Wording(
        title=tr_noop("Scope by the value of the sweeping card"),
        labels={"scope": tr_noop("share of scope")},
    ),
    "scopa_counts": Wording(
        title=tr_noop("Scope in a round, all sides together"),
        labels={"rounds": tr_noop("share of rounds")},
    ),
    "scopa_wins": Wording(
        title=tr_noop("The side with the most scope"),
        labels={"won": tr_noop("also wins it")},
    ),
    "primiera_outcomes": Wording(
        title=tr_noop("The primiera"),
        labels={"margin": tr_noop("margin over the best rival")},
        note=tr_noop("Forfeited: not won, for want of a suit."),
        scoresheet_note=tr_noop(
            "On a scoresheet, a primiera that nobody took is tied. "
            "Forfeits, scores and margins need rounds with plays."
        ),
    ),
    "primiera_sevens": Wording(title=tr_noop("The primiera by sevens held")),
    "primiera_deciders": Wording(title=tr_noop("What won the primiera")),
    "primiera_losses": Wording(
        title=tr_noop("What lost the primiera"),
        labels={"decided": tr_noop("share of those lost")},
    ),
    "points_sources": Wording(title=tr_noop("Where the points come from")),
    "points_margins": Wording(title=tr_noop("Rounds as dealer and not")),
    "points_luck": Wording(
        title=tr_noop("Skill and luck"),
        note=tr_noop("Skill is the others' points lost, less one's own. The rest is the cards."),
    ),
    "mistakes_chances": Wording(
        title=tr_noop("Mistakes"),
        note=tr_noop(
            "Passing up and giving away are facts, not verdicts: either can be the best move."
        ),
    ),
    "mistakes_breaches": Wording(title=tr_noop("Breaches of the rules")),
    "mistakes_grades": Wording(title=tr_noop("Grades")),
    "mistakes_leaks": Wording(title=tr_noop("Leaks, the costliest first")),
    "results": Wording(title=tr_noop("Results")),
    "mirrored": Wording(
        title=tr_noop("The same cards from both seats"),
        note=tr_noop("Each deal was played again with the two sides' places swapped."),
        empty_note=tr_noop(
            "No two rounds had the same cards with these players' places swapped. "
            "`simulate --mirror` plays such rounds."
        ),
    ),
    "league": Wording(title=tr_noop("League table")),
    "standings": Wording(
        title=tr_noop("Ratings"),
        note=tr_noop(
            "Ratings start at 25 and count every finished game in the archive. "
            "The order is by the low end of the interval."
        ),
    ),
    "opponents_and_partners": Wording(title=tr_noop("Opponents and partners")),
    "timeline": Wording(title=tr_noop("Over time")),
    "stretches": Wording(title=tr_noop("Points lost over time")),
}

# The usual label of each measure, by its name.
_MEASURE_LABELS = {
    "blunders": tr_noop("blunders"),
    "breaches": tr_noop("breaches"),
    "cards": tr_noop("cards"),
    "coins": tr_noop("coins"),
    "conceded": tr_noop("conceded a round"),
    "cost": tr_noop("points a round"),
    "date": tr_noop("date"),
    "deals": tr_noop("deals"),
    "decided": tr_noop("share of those won"),
    "decisions": tr_noop("decisions"),
    "drew": tr_noop("drawn"),
    "extras": tr_noop("points from house rules"),
    "finished": tr_noop("finished"),
    "first_date": tr_noop("first date"),
    "forfeited": tr_noop("forfeited"),
    "games": tr_noop("games"),
    "good": tr_noop("good"),
    "graded": tr_noop("graded"),
    "graded_rounds": tr_noop("graded rounds"),
    "inaccuracies": tr_noop("inaccuracies"),
    "irregular": tr_noop("irregular"),
    "last_date": tr_noop("last date"),
    "lost": tr_noop("lost"),
    "luck": tr_noop("from the cards"),
    "made": tr_noop("made a round"),
    "margin": tr_noop("margin a round"),
    "mistakes": tr_noop("mistakes"),
    "others": tr_noop("other players"),
    "players": tr_noop("players"),
    "plays": tr_noop("plays"),
    "points": tr_noop("points a round"),
    "points_lost": tr_noop("points lost a round"),
    "primiera": tr_noop("primiera"),
    "rating": tr_noop("rating"),
    "rounds": tr_noop("rounds"),
    "rounds_with_plays": tr_noop("rounds with plays"),
    "scope": tr_noop("scope a round"),
    "scope_given": tr_noop("tables left and swept"),
    "scope_passed": tr_noop("scope passed up"),
    "score": tr_noop("score"),
    "scores_only": tr_noop("scores only"),
    "settebelli_given": tr_noop("settebelli given away"),
    "settebelli_passed": tr_noop("settebelli passed up"),
    "settebello": tr_noop("settebello"),
    "skill": tr_noop("from skill"),
    "tied": tr_noop("tied"),
    "times": tr_noop("times"),
    "unclear": tr_noop("unclear"),
    "won": tr_noop("won"),
    **{name: extra.label for name, extra in EXTRAS.items()},
}

# The label of each key and grouping. None where the values explain themselves.
_KEY_LABELS = {
    "code": tr_noop("code"),
    "deal": tr_noop("deal"),
    "decided_by": tr_noop("decided by"),
    "event": tr_noop("event"),
    "stage": tr_noop("stage"),
    "games": tr_noop("games"),
    "in_round": tr_noop("scope"),
    "month": tr_noop("month"),
    "name": None,
    "opponent": tr_noop("opponent"),
    "pair": tr_noop("pair"),
    "player": tr_noop("player"),
    "reason": tr_noop("habit"),
    "role": None,
    "rules": tr_noop("rules"),
    "seat": None,
    "sevens": tr_noop("sevens"),
    "span": tr_noop("in a"),
    "value": tr_noop("value"),
    "variant": tr_noop("variant"),
    WHO: None,
}


def table_title(question: Question) -> str:
    return tr(WORDING[question.name].title)


def measure_label(question: Question, measure: Measure) -> str:
    if measure == GAMES_WON:
        # It stands beside their number.
        return tr("share won")
    own_labels = WORDING[question.name].labels
    return tr(own_labels.get(measure.name) or _MEASURE_LABELS[measure.name])


def key_label(key: str) -> str:
    label = _KEY_LABELS[key]
    return tr(label) if label else ""


def nothing_to_count_note(answers: Sequence[Answer]) -> str:
    """For answers that are all empty."""
    if len(answers) == 1 and (note := WORDING[answers[0].question.name].empty_note):
        return tr(note)
    return tr("There is nothing to count. Most figures need finished rounds with their plays.")


def table_notes(answer: Answer) -> list[str]:
    notes = []
    wording = WORDING[answer.question.name]
    some_from_scoresheets = has_scoresheets(answer)
    all_from_scoresheets = some_from_scoresheets and not has_plays(answer)
    if wording.note and not all_from_scoresheets:
        notes.append(tr(wording.note))
    if wording.scoresheet_note and some_from_scoresheets:
        notes.append(tr(wording.scoresheet_note))
    if len(answer.pooled_variants) > 1:
        notes.append(pooled_note(answer.pooled_variants))
    return notes
