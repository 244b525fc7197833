"""Everything that `stats/` can give has its words."""

from scopa_logs import open_archive
from scopa_logs.reports.pages.rendering import _environment
from scopa_logs.reports.words import headings
from scopa_logs.reports.words.labels import HABIT_TITLES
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


def test_users_text_stays_text_in_a_translated_sentence():
    template = _environment("en").from_string("{% trans %}<b>{{ name }}</b> won.{% endtrans %}")
    assert template.render(name="<i>\x1b\u202e") == "<b>&lt;i&gt;\\x1b\\u202e</b> won."
