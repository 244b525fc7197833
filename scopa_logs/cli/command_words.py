"""The commands of the dialogues. Each is understood in every language, whichever is spoken."""

from scopa_logs.support.text import fold

# By its English name, a command's other words.
_OTHER_WORDS = {
    "help": ("?", "aiuto"),
    "undo": ("u", "annulla"),
    "quit": ("q", "exit", "esci"),
    "hint": ("consiglio", "suggerimento"),
    "piles": ("prese",),
    "concede": ("abbandona",),
    "hand": ("mano",),
    "skip": ("s", "salta"),
}
_COMMAND_OF = {word: name for name, words in _OTHER_WORDS.items() for word in (name, *words)}


def command_of(typed: str) -> str | None:
    """The English name of the command that was typed, if it is one.

    >>> command_of("Annulla"), command_of("quit"), command_of("7S")
    ('undo', 'quit', None)
    """
    return _COMMAND_OF.get(fold(typed))
