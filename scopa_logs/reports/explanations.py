"""A decision's explanation, as the archive keeps it and as it is shown.

It is worded from its facts each time. The stored words serve SQL, exports and earlier grades.
"""

from scopa_logs.analysis.verdicts import NEXT_PLAYER, Decision, Verdict
from scopa_logs.reports.reason_words import facts_in_words
from scopa_logs.stats.habits import Example
from scopa_logs.stats.listings import Position
from scopa_logs.support.language import in_english
from scopa_logs.support.messages import tr


def explained(verdict: Verdict) -> Decision:
    """The verdict's decision with its explanation in English, ready for the archive."""
    decision = verdict.decision
    if decision.facts is None:
        return decision
    with in_english():
        return decision._replace(explanation=facts_in_words(decision.facts, decision.best))


def position_explanation(position: Position | Example) -> str | None:
    if not (position.facts and position.best and position.next_player):
        return position.explanation
    return facts_in_words(position.facts, position.best).replace(NEXT_PLAYER, position.next_player)


def full_explanation(decision: Decision, next_player: str) -> str:
    """A decision's explanation as a review shows it: with the name, and with what followed."""
    words = decision.explanation
    if decision.facts:
        words = facts_in_words(decision.facts, decision.best)
    if not words:
        return ""
    sentences = [words.replace(NEXT_PLAYER, next_player)]
    if decision.punished:
        sentences.append(tr("It was punished."))
    elif decision.punished is not None:
        sentences.append(tr("It went unpunished."))
    if decision.counting:
        sentences.append(tr("One had to count cards to see it."))
    return " ".join(sentences)
