"""Every way of writing a card: its words, its decks and its numbers. Start at `spellings.py`."""
