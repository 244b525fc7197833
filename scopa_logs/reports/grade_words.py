"""A move's grade as a reader sees it. Programs and the archive keep the English word."""

from scopa_logs.support.messages import tr_as


def grade_name(grade: str) -> str:
    """Any other word, such as a grade of a later release, is given back as it is.

    >>> grade_name("blunder")
    'blunder'
    """
    names = {
        "good": tr_as("grade", "good"),
        "unclear": tr_as("grade", "unclear"),
        "inaccuracy": tr_as("grade", "inaccuracy"),
        "mistake": tr_as("grade", "mistake"),
        "blunder": tr_as("grade", "blunder"),
    }
    return names.get(grade, grade)
