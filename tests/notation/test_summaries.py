"""A game that stands in two tabs counts once."""

import datetime

import pytest

from scopa_logs import read, validate
from tests.games import errors_of
from tests.logs import save_book
from tests.notation.results import (
    DAY,
    EVENING,
    HEADINGS,
    header_of,
    two_evenings_and_their_summary,
)


@pytest.mark.parametrize("order", ["AB*", "*AB"])
def test_a_summary_tab_counts_once_wherever_it_stands(run, order):
    later = [[datetime.date(2026, 3, 21), *row[1:]] for row in EVENING]
    rows = {"A": EVENING, "B": later, "*": [*later, *EVENING]}
    tabs = {name.replace("*", "All"): [HEADINGS.split(";"), *rows[name]] for name in order}
    ran = run("validate", save_book("r.xlsx", **tabs))
    assert ("4 games: 4 valid" in ran.out, "games: r.xlsx (All)" in ran.err) == (True, True)


@pytest.mark.parametrize("lacking", [0, 5])
def test_a_summary_may_lack_the_dates_or_the_times(lacking):
    rows = [[*HEADINGS.split(";"), "Ora"], *([*row, "21:00"] for row in EVENING)]
    summary = [[cell for at, cell in enumerate(row) if at != lacking] for row in rows]
    games = list(read(save_book("r.xlsx", All=summary, A=rows)))
    when = [(header_of(game)["date"], header_of(game)["time"]) for game in games]
    assert when == [("2026-03-14", "21:00")] * 2


def test_undated_evenings_that_share_some_scores_all_count():
    def evening(*points):
        return [["side 1", "side 2", "score"], *(["Al", "Bo", f"11 to {one}"] for one in points)]

    book = save_book("r.xlsx", A=evening(1, 2), B=evening(2, 3), C=evening(3, 1))
    assert validate(book).valid == 6


def test_a_summary_with_a_slip_doubles_nothing_and_the_slip_is_an_error():
    rows = [HEADINGS.split(";"), *([DAY, "Al", "Bo", 11, points] for points in range(4))]
    verdict = validate(save_book("r.xlsx", A=rows, All=[*rows[:-1], [DAY, "Al", "Bo", 11, 8]]))
    assert (verdict.valid, [problem.cell for problem in verdict.problems]) == (4, ["All!A5"])


def test_a_slip_in_a_summary_without_dates_is_an_error_there():
    tabs, summary = two_evenings_and_their_summary()
    summary[2][4] = 9
    verdict = validate(save_book("r.xlsx", **tabs, All=[row[1:] for row in summary]))
    assert (verdict.valid, [problem.cell for problem in verdict.problems]) == (8, ["All!A3"])
    assert 'the tab "A"' in verdict.problems[0].message


def test_an_evening_with_a_wrong_date_in_the_summary_is_not_doubled():
    tabs, summary = two_evenings_and_their_summary()
    for row in summary[5:]:
        row[0] = datetime.date(2026, 3, 22)
    verdict = validate(save_book("r.xlsx", **tabs, All=summary))
    assert (verdict.valid, [line for line, _ in errors_of(verdict)]) == (8, [6, 7, 8, 9])


def test_a_summary_that_is_ahead_adds_its_games_and_the_others_keep_their_dates():
    tabs, summary = two_evenings_and_their_summary()
    summary = [["Riepilogo al 31 marzo 2026"], *(row[1:] for row in summary), ["Di", "Bo", 11, 5]]
    dates = [header_of(game).get("date") for game in read(save_book("r.xlsx", **tabs, All=summary))]
    assert dates == ["2026-03-14"] * 4 + ["2026-03-21"] * 4 + [None]


def test_tabs_that_are_named_for_two_days_are_two_evenings():
    rows = [HEADINGS.split(";")[1:], ["Al", "Bo", 11, 7], ["Al", "Bo", 9, 11]]
    assert validate(save_book("r.xlsx", **{"13 marzo": rows, "20 marzo": rows})).valid == 4


def test_a_tab_with_a_game_of_its_own_is_read_and_its_repeats_are_warned_of():
    headings = HEADINGS.split(";")
    other = [headings, EVENING[0], [DAY, "Al", "Di", 11, 0]]
    verdict = validate(save_book("r.xlsx", A=[headings, *EVENING], B=other))
    assert verdict.valid == 4
    assert [(problem.code, problem.cell) for problem in verdict.problems] == [
        ("likely-slip", "B!A2")
    ]


def test_a_game_on_a_scoresheet_and_among_the_results_counts_once_with_its_rounds():
    scoresheet = [["date", "round", "side", "cards", "coins", "settebello", "primiera", "scope"]]
    for number in (1, 2):
        scoresheet += [[DAY, number, "Al", 1, 1, 1, 1, 2], [DAY, number, "Bo", 0, 0, 0, 0, 1]]
    results = [HEADINGS.split(";"), [DAY, "Bo", "Al", 2, 12]]
    (game,) = read(save_book("r.xlsx", Rounds=scoresheet, Results=results))
    assert [event["type"] for event in game.events()] == ["game", "score", "score"]


@pytest.mark.parametrize(("note", "valid"), [("", 3), ("annullata", 2)])
def test_the_final_alone_may_be_on_the_scoresheet(note, valid):
    scoresheet = [["date", "round", "side", "cards", "coins", "settebello", "primiera", "scope"]]
    for number in (1, 2):
        scoresheet += [[DAY, number, "Al", 1, 1, 1, 1, 2], [DAY, number, "Bo", 0, 0, 0, 0, 1]]
    results = [[*HEADINGS.split(";"), "Note"], *EVENING, [DAY, "Al", "Bo", 12, 2, note]]
    assert validate(save_book("r.xlsx", Rounds=scoresheet, Results=results)).valid == valid
