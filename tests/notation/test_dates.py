import pytest

from scopa_logs import replay_events
from scopa_logs.notation.dates import date_in, read_date
from tests.games import result_only


# 1777636800 is 20,574 days and 12 hours after 1970 began.
@pytest.mark.parametrize(
    ("written", "time"),
    [
        (1777636800, "12:00+00:00"),
        (1777636800000, "12:00+00:00"),
        (1777636800000.0, "12:00+00:00"),
        (" 1777636861 ", "12:01:01+00:00"),
        ("1777636800250", "12:00:00.25+00:00"),
        (1777636800.5, "12:00:00.5+00:00"),
        (20260501, None),
    ],
)
def test_epoch_dates(written, time):
    header = replay_events(result_only([11, 7], date=written)).events()[0]
    assert (header["date"], header.get("time")) == ("2026-05-01", time)


@pytest.mark.parametrize("written", [46143, 202605011, 2026050112, 202605011200, -1777636800])
def test_other_numbers_are_no_dates(written):
    assert "not a date" in replay_events(result_only([11, 7], date=written)).problems[0].message


@pytest.mark.parametrize(
    ("title", "written", "date"),
    [
        ("Serata del 9 ottobre 2026", "9 ottobre 2026", "2026-10-09"),
        ("Giornata 3 - venerdì 9 Ottobre 2026, ore 21", "9 Ottobre 2026", "2026-10-09"),
        ("Torneo 02-10-2026", "02-10-2026", "2026-10-02"),
        ("Torneo_02_10_2026", "02-10-2026", "2026-10-02"),
        ("Girone 2 (2.10.26).", "2.10.26", "2026-10-02"),
        ("2026-10-02 finale", "2026-10-02", "2026-10-02"),
        ("serata 20261002", "20261002", "2026-10-02"),
        ("1° ott. 26", "1° ott. 26", "2026-10-01"),
        ("Club night, October 9th, 2026", "October 9th, 2026", "2026-10-09"),
        ("Liga, 9 de octubre de 2026", "9 de octubre de 2026", "2026-10-09"),
        ("Stagione 2025/26, 09/10/2026 20:30", "09/10/2026", "2026-10-09"),
        ("09/10/2026 (9 ottobre 2026)", "9 ottobre 2026", "2026-10-09"),
    ],
)
def test_a_date_is_found_in_a_title(title, written, date):
    assert date_in(title) == written
    assert read_date(written, lambda: "dmy").date == date


@pytest.mark.parametrize(
    "title",
    ["Stagione 2026", "Ottobre 2026", "Stagione 2025/26", "2025-2026", "Foglio1", "9 ottobre", "",
     "9 ottobre 20:30", "31/02/2026", "dal 02/10/2026 al 09/10/2026", "9-10 ottobre 2026",
     "dal 9 al 10 ottobre 2026", "9 ottobre - 16 ottobre 2026", "3 maratone 2026"],
)  # fmt: skip
def test_a_title_without_just_one_date(title):
    assert date_in(title) is None
