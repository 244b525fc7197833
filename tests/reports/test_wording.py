"""Everything that `stats/` can give has its words."""

from jinja2 import DictLoader

from scopa_logs import open_archive
from scopa_logs.game.codes import Code, Kind
from scopa_logs.reports.pages.rendering import _environment, render
from scopa_logs.reports.words import headings
from scopa_logs.reports.words.labels import BREACH_TITLES, HABIT_TITLES
from scopa_logs.stats import questions
from scopa_logs.stats.questions import Question

QUESTIONS = [value for value in vars(questions).values() if isinstance(value, Question)]


def test_every_question_has_a_title_and_labels():
    assert {question.name for question in QUESTIONS} == set(headings.WORDING)
    for question in QUESTIONS:
        assert all(headings.measure_label(question, measure) for measure in question.measures)
        for key in (*question.keys, *question.groupings):
            assert isinstance(headings.key_label(key), str)


def test_every_reason_of_the_season_has_a_habit(season):
    reasons = open_archive().sql("select distinct reason from decisions where reason is not null")
    assert set(reasons["reason"]) <= set(HABIT_TITLES)


def test_every_breach_has_a_title():
    assert set(BREACH_TITLES) == {code for code in Code if code.traits.kind is Kind.BREACH}


def test_users_text_stays_text_in_a_translated_sentence(monkeypatch):
    sentence = DictLoader({"won.html": "{% trans %}<b>{{ name }}</b> won.{% endtrans %}"})
    monkeypatch.setattr(_environment("en"), "loader", sentence)
    assert render("won.html", name="<i>\x1b\u202e") == "<b>&lt;i&gt;\\x1b\\u202e</b> won."
