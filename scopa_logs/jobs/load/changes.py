"""The changes that a plan makes to the archive, gathered one by one."""

from collections import Counter

from scopa_logs.jobs.load.comparing import Archive, Known
from scopa_logs.notation.limits import NAME_LENGTH
from scopa_logs.replay.identity import ContentKey, generated_id
from scopa_logs.store.files import KnownFile
from scopa_logs.store.rows import GameInfo, Placement


class Changes:
    """`archive` shows each change at once. The sets hold games' keys."""

    def __init__(self, known: Known) -> None:
        self.archive = Archive(known)
        self.last_key = known.last_key
        self.added: set[int] = set()
        # Those of the added that had been taken out.
        self.restored: set[int] = set()
        self.rewritten: set[int] = set()
        # Those of the rewritten whose grades no longer hold.
        self.ungraded: set[int] = set()
        self.taken_out: set[int] = set()
        self.placed: set[int] = set()
        # For an added game that only has a new id, the key that it had.
        self.grades_from: dict[int, int] = {}
        # Of the files that are changed or forgotten.
        self.paths: set[str] = set()
        # By a player's name, the same with corrected capitals.
        self.respelled: dict[str, str] = {}
        self._names = known.names
        self._games = self.archive.games
        # By an id or a content, the last number that was tried for it.
        self._last_copy: Counter[str | ContentKey] = Counter()

    def add(self, entry: GameInfo, restored_key: int | None) -> GameInfo:
        """A restored game gets its own key back, so that all the files that have it find it."""
        if restored_key is None:
            self.last_key += 1
        else:
            self.restored.add(restored_key)
        game = entry._replace(
            key=restored_key or self.last_key,
            id=self._free_id(entry.given_id or self._games.content(entry)),
            players=[self._names.known_as(name) for name in entry.players],
        )
        self._games.put(game)
        self.added.add(game.key)
        return game

    def rewrite(self, game: GameInfo, entry: GameInfo, keeps_grades: bool) -> None:
        """Put another record of the same game in its place."""
        # A generated id follows the content.
        keeps_id = game.given_id or game.digest == entry.digest
        source, line = entry.placement.source, entry.placement.line
        self._games.put(
            entry._replace(
                key=game.key,
                id=game.id if keeps_id else self._free_id(self._games.content(entry)),
                given_id=game.given_id,
                players=game.players,
                placement=game.placement._replace(source=source, line=line),
            )
        )
        if game.key not in self.added:
            self.rewritten.add(game.key)
        if not keeps_grades:
            self.ungraded.add(game.key)

    def take_out(self, game: GameInfo) -> None:
        self._games.put(game._replace(is_removed=True))
        self.taken_out.add(game.key)
        self.rewritten.discard(game.key)
        # Its id is free again.
        self._last_copy.clear()

    def place(self, game: GameInfo, placement: Placement) -> None:
        if placement != game.placement:
            self._games.put(game._replace(placement=placement))
            self.placed.add(game.key)

    def put_file(self, file: KnownFile) -> None:
        if file != self.archive.files.get(file.path):
            self.archive.put_file(file)
            self.paths.add(file.path)

    def forget_file(self, path: str) -> None:
        self.archive.forget_file(path)
        self.paths.add(path)

    def _free_id(self, stem: str | ContentKey) -> str:
        while True:
            self._last_copy[stem] += 1
            game_id = _numbered_id(stem, self._last_copy[stem])
            if not self._games.with_id(game_id):
                return game_id


def _numbered_id(stem: str | ContentKey, copy: int) -> str:
    """From a game's own id, or if it has none, from its content.

    >>> _numbered_id("final", 1), _numbered_id("final", 2)
    ('final', 'final~2')
    """
    if isinstance(stem, ContentKey):
        return generated_id(stem, copy)
    suffix = f"~{copy}" if copy > 1 else ""
    return stem[: NAME_LENGTH - len(suffix)] + suffix
