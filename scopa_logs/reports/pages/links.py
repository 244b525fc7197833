"""The file names by which the pages of a site find each other."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from scopa_logs.replay.identity import short_hash
from scopa_logs.support.text import unaccented

INDEX = "index.html"
# Whatever `file_name` can give.
PAGE_NAME = re.compile(r"(player|game|event)-([a-z0-9-]+-)?[0-9a-f]{12}\.html")
_MAX_SLUG_LENGTH = 40


@dataclass(frozen=True)
class Links:
    """The pages that are written, by a player's name, a game's id and an event's name."""

    players: Mapping[str, str]
    games: Mapping[str, str]
    events: Mapping[str, str]
    # Only a whole club has one.
    index: str | None
    # By id, what to call each game from which a position is shown.
    game_titles: Mapping[str, str]

    @property
    def file_names(self) -> set[str]:
        return {*self.players.values(), *self.games.values(), *self.events.values()}


def file_name(kind: str, name: str) -> str:
    """A safe name that no other shares, also where letter case does not count."""
    slug = "-".join(re.findall("[a-z0-9]+", unaccented(name)))[:_MAX_SLUG_LENGTH]
    if not slug:
        return f"{kind}-{short_hash(name)}.html"
    return f"{kind}-{slug}-{short_hash(name)}.html"
