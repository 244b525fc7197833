"""Finding English in what should be Italian."""

import re

ENGLISH_WORDS = re.compile(
    r"\b(the|and|of|to|is|are|was|with|for|from|not|has|by|or|at|this|that|games?|rounds?|plays?"
    r"|players?|cards?|coins|points?|table|hand|move|won|lost|best|error|warning|hint|line|score"
    r"|valid|broken|irregular|good|unclear|inaccuracy|mistake|blunder|pairs)\b",
    re.IGNORECASE,
)
# Commands, keys in quotes, and codes, flags and paths, which have a sign between their words.
NEVER_TRANSLATED = re.compile(r'`[^`]*`|"[^"]*"|scopa-logs \w+|\S*\w[-_=/.]\w\S*|--\w+')


def english_in(text):
    # That is the sample games' own note.
    text = text.replace("Generated, with the bots", "")
    text = text.replace("Board Game Arena", "")
    return ENGLISH_WORDS.findall(NEVER_TRANSLATED.sub("", text))
