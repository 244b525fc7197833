"""Finding the stored game that a new record may be, and comparing the two."""

from collections import Counter

from scopa_logs.jobs.load.decide import Match
from scopa_logs.replay.identity import ContentKey, Difference, difference, progress, seating_key
from scopa_logs.store.catalogue import StoredGame
from scopa_logs.store.packing import Packed
from scopa_logs.store.stored_events import replay_stored, say_the_same
from scopa_logs.store.writer import Writer
from scopa_logs.support.text import fold


class Matcher:
    """For one pass through one file. `match_next` takes each of its games once, in their order."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._copies_in_file: Counter[ContentKey] = Counter()
        self._former_ids_met: set[str] = set()

    def content(self, new: Packed) -> ContentKey:
        """Its content under the archive's names, which `rename` may have changed."""
        return ContentKey(new.row.digest, seating_key(self._archive_names(new)))

    def has_merged_players(self, new: Packed) -> bool:
        return len({fold(name) for name in self._archive_names(new)}) < len(new.players)

    def _archive_names(self, new: Packed) -> list[str]:
        return [self._writer.names.known_as(player) for player in new.players]

    def match_next(self, new: Packed) -> StoredGame | None:
        """The stored game with this one's id, or if it has none, with its content."""
        catalogue = self._writer.catalogue
        if new.own_id is not None:
            return catalogue.by_id.get(new.own_id)
        if stored := self._stored_under_label(new):
            return stored

        # A file may hold equal games, such as two 11-7 results. Its nth is the nth stored.
        content = self.content(new)
        earlier_copies = self._copies_in_file[content]
        self._copies_in_file[content] += 1
        stored_copies = catalogue.copies(content)
        if earlier_copies < len(stored_copies):
            return stored_copies[earlier_copies]
        return self._longer_or_shorter_record(new, content)

    def _stored_under_label(self, new: Packed) -> StoredGame | None:
        """A sheet's label was the game's id for as long as it stood over no other game."""
        stored = self._writer.catalogue.by_id.get(new.former_id or "")
        if stored is None or stored.id in self._former_ids_met:
            return None
        if stored.content.seating_key != self.content(new).seating_key:
            return None
        if replay_stored(self._writer.events_of(stored)).header.get("date") != new.row.date:
            return None
        self._former_ids_met.add(stored.id)
        return stored

    def _longer_or_shorter_record(self, new: Packed, content: ContentKey) -> StoredGame | None:
        if new.row.prefix_hash is None:
            return None
        for stored in self._writer.catalogue.starting_alike(new.row.prefix_hash, content):
            both_finished = stored.finished and new.row.finished
            if not both_finished and not self.difference(stored, new):
                return stored
        return None

    def difference(self, stored: StoredGame, new: Packed) -> Difference | None:
        content = self.content(new)
        if stored.content == content:
            return None
        if stored.content.seating_key != content.seating_key:
            return Difference.PLAYERS
        return difference(replay_stored(self._writer.events_of(stored)), replay_stored(new.events))

    def compare(self, stored: StoredGame, new: Packed, met_in_this_load: bool) -> Match:
        if why := self.difference(stored, new):
            return Match(difference=why, met_in_this_load=met_in_this_load)
        return Match(
            new_goes_further=self._goes_further(stored, new),
            says_the_same=self._says_the_same(stored, new),
            met_in_this_load=met_in_this_load,
        )

    def _goes_further(self, stored: StoredGame, new: Packed) -> bool:
        if new.row.finished and not stored.finished:
            return True
        if stored.content.digest == new.row.digest:
            return False
        return progress(replay_stored(new.events)) > progress(
            replay_stored(self._writer.events_of(stored))
        )

    def _says_the_same(self, stored: StoredGame, new: Packed) -> bool:
        if stored.record_hash == new.row.record_hash:
            return True
        return say_the_same(self._writer.events_of(stored), new.events)
