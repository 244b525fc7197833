"""The types of event, as a message names them."""

from scopa_logs.support.messages import tr_as


def event_word(event_type: str) -> str:
    """
    >>> event_word("deal")
    'deal'
    """
    words = {
        "game": tr_as("event", "game"),
        "round": tr_as("event", "round"),
        "deal": tr_as("event", "deal"),
        "play": tr_as("event", "play"),
        "score": tr_as("event", "score"),
        "result": tr_as("event", "result"),
    }
    return words.get(event_type, event_type)
