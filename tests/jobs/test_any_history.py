"""Whatever a club does to its files, no game goes unlisted, and none counts twice unasked.

The club edits, copies, moves and deletes its sheets at random, and loads them with any answer. The
test does not work out what a load should decide. It checks what must hold whatever is decided.
`make histories` runs it on fresh seeds.
"""

import datetime
import os
import random
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from pathlib import Path

import pytest

from scopa_logs.jobs.convert import games_of_archive, write_games
from scopa_logs.jobs.load import load_into_archive
from scopa_logs.jobs.load.request import EqualResult, OldGames, Request, answer_of
from scopa_logs.jobs.remove import remove_file, remove_games
from scopa_logs.jobs.rename import rename_player
from scopa_logs.jobs.undo import undo_latest
from scopa_logs.notation.formats import jsonl
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.store import connection, journal, schema
from scopa_logs.store.filters import Filters
from tests.games import result_only, save, simulated

FIRST_SEED = int(os.environ.get("FIRST_HISTORY", "0"))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("HISTORIES", "4")))
STEPS = 45
ARCHIVE = Path("club.duckdb")
FOLDER = Path("games")
# So few that results often recur.
PLAYERS = ("Gino", "Rosa", "Peppe")
DATES = ("2026-03-07", "2026-03-14")
FLAGS = ("replace", "append", "same", "separate", "restore")
ANSWERS = [
    *["", "replace"] * 3,
    *["append", "separate", "replace separate", "append separate", "replace same"],
    *["restore", "replace restore"],
]


@dataclass(frozen=True)
class Row:
    """Equal rows are equal records."""

    date: str
    players: tuple[str, str]
    # From 100, the seed of its plays. Below that, the loser's points.
    value: int
    id: str | None = None

    @property
    def is_bare(self):
        return self.value < 100 and self.id is None

    def events(self):
        if self.value >= 100:
            header, *rest = played(self.players, self.value)
        else:
            header, *rest = result_only([max(11, self.value + 2), self.value], self.players)
        # The site is no part of what makes a game, and tells the test which row was stored.
        header = header | {"date": self.date, "site": str(self.value)}
        return [header | ({"id": self.id} if self.id else {}), *rest]


@cache
def played(players, seed):
    """Most of these breach a rule, so that `problems` has rows too."""
    events = simulated("rounds=1,must_capture=false", players, seed, id=None, date=None)
    return [events[0] | {"rules": "classic,rounds=1"}, *events[1:]]


@dataclass(frozen=True)
class Stored:
    game_id: str
    row: Row
    # As a person would look for it in a list.
    words: str


def stored_games():
    if not ARCHIVE.exists():
        return []
    with connection.reading(ARCHIVE) as database:
        rows = database.rows("""
            SELECT game_id, date::text, site::int, list(player ORDER BY seat),
                string_agg(points, '-' ORDER BY seat)
            FROM games JOIN seats USING (game_id) GROUP BY ALL ORDER BY game_id
        """)
    games = []
    for game_id, date, value, players, score in rows:
        own_id = game_id.partition("~")[0] if game_id.startswith("g") else None
        # `rename` adds a number to a name.
        row = Row(date, tuple(name.split()[0] for name in players), value, own_id)
        day = datetime.date.fromisoformat(date).day
        games.append(Stored(game_id, row, f"{day} March 2026, {' v '.join(players)} {score}"))
    return games


def counted(games):
    return Counter(game.row for game in games)


def load(archive, path, flags="", ask=None):
    answer = answer_of(**{flag: flag in flags for flag in FLAGS})
    request = Request(ReadOptions(), lambda problem: None, answer, ask)
    return answer, load_into_archive(archive, [path], request, jobs=1, create=True)


def back_up(path):
    with games_of_archive(ARCHIVE, Filters(), []) as games, path.open("wb") as file:
        write_games(games, file, jsonl.FORMAT, fill=False)


def latest_change():
    if not ARCHIVE.exists():
        return None
    with connection.reading(ARCHIVE) as database:
        return journal.latest_changes(database, 1)


class Club:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.numbers = count(1)
        # By path: the rows that a file has now, and those of it and its kin that were ever loaded.
        self.sheets = {}
        self.ever_held = defaultdict(set)
        self.ever_gone = set()
        self.games = []
        # The games as they were before each change that can be undone.
        self.earlier = []
        self.change = None
        FOLDER.mkdir()

    def live(self):
        steps = {
            self.load_a_sheet: 14,
            self.load_the_folder: 7,
            self.start_a_sheet: 2,
            self.add_a_row: 4,
            self.correct_a_row: 5,
            self.delete_a_row: 3,
            self.move_a_row: 3,
            self.type_a_row_again: 3,
            self.reuse_a_sheet: 1,
            self.copy_a_sheet: 3,
            self.rename_a_sheet: 2,
            self.delete_a_sheet: 1,
            self.remove_a_game: 2,
            self.forget_a_sheet: 1,
            self.rename_a_player: 1,
            self.undo: 2,
        }
        self.start_a_sheet()
        self.start_a_sheet()
        self.load(FOLDER, list(self.sheets), "append")
        for step in self.random.choices(list(steps), list(steps.values()), k=STEPS):
            # Shown if the test fails.
            print(step.__name__)
            step()

    def new_path(self):
        """Its name may sort before or after any other."""
        return FOLDER / f"{self.random.randrange(100):02}-{next(self.numbers)}.jsonl"

    def new_row(self):
        choose = self.random.choice
        players = tuple(self.random.sample(PLAYERS, 2))
        if self.random.random() < 0.6:
            return Row(choose(DATES), players, value=choose(range(3)))
        number = next(self.numbers)
        # An id of 1 to 3 may be taken.
        game_id = choose([None, None, f"g{number + 3}", f"g{number + 3}", f"g{number % 3 + 1}"])
        return Row(choose(DATES), players, number + choose([3, 100]), game_id)

    def write(self, path, rows):
        print("   ", path, rows)
        self.sheets[path] = rows
        save(path, *(row.events() for row in rows))

    def any_sheet(self):
        path = self.random.choice(list(self.sheets))
        return path, list(self.sheets[path])

    def insert(self, row):
        path, rows = self.any_sheet()
        # Twice in one file, only a bare result is meant as two games.
        if row.is_bare or row not in rows:
            rows.insert(self.random.randrange(len(rows) + 1), row)
            self.write(path, rows)

    def start_a_sheet(self):
        self.write(self.new_path(), [self.new_row() for _ in range(self.random.randint(1, 5))])

    def reuse_a_sheet(self):
        self.write(self.any_sheet()[0], [self.new_row() for _ in range(3)])

    def add_a_row(self):
        self.insert(self.new_row())

    def type_a_row_again(self):
        self.insert(self.random.choice(self.any_sheet()[1]))

    def correct_a_row(self):
        path, rows = self.any_sheet()
        place = self.random.randrange(len(rows))
        row = rows[place]
        corrections = [
            replace(row, players=row.players[::-1]),
            replace(row, date=DATES[row.date == DATES[0]]),
            replace(self.new_row(), id=row.id),
            replace(row, id=row.id and f"g{next(self.numbers) + 3}"),
        ]
        rows[place] = self.random.choice([new for new in corrections if new not in rows] or [row])
        self.write(path, rows)

    def delete_a_row(self):
        path, rows = self.any_sheet()
        if len(rows) == 1:
            return None
        row = rows.pop(self.random.randrange(len(rows)))
        self.write(path, rows)
        return row

    def move_a_row(self):
        if row := self.delete_a_row():
            self.insert(row)

    def copy_a_sheet(self):
        self.write(self.new_path(), self.any_sheet()[1])

    def rename_a_sheet(self):
        path, rows = self.any_sheet()
        self.write(self.new_path(), rows)
        self.delete(path)

    def delete_a_sheet(self):
        if len(self.sheets) > 1:
            self.delete(self.any_sheet()[0])

    def delete(self, path):
        print("    deleted", path)
        del self.sheets[path]
        path.unlink()

    def load_a_sheet(self):
        path = self.any_sheet()[0]
        self.load(path, [path], self.random.choice(ANSWERS))

    def load_the_folder(self):
        self.load(FOLDER, list(self.sheets), self.random.choice(ANSWERS))

    def load(self, named, paths, flags):
        typed = []

        def ask(question):
            typed.append(self.random.choice(question.choices).answer)
            print("    asked", question.lines, typed[-1])
            return typed[-1]

        before = self.games
        answer, result = load(ARCHIVE, named, flags, ask if self.random.random() < 0.4 else None)
        said = [line for message in result.remarks for line in message]
        print("   ", named, repr(flags), result.fates, *said, *result.refusals, sep="\n      ")
        answers = [answer, *typed]
        self.note_change()
        # An equal result may have come in the same load, so that the count does not show these.
        listed = list(listed_as_gone(said))
        self.ever_gone.update(g.row for g in before if any(g.words in line for line in listed))
        for path in paths:
            self.inherit(path)
        self.check_what_went(before, paths, answers, said)
        self.check_what_came(before, paths, answers)
        if result.complete:
            self.check_nothing_is_missing(paths, is_restored=answer.restore and named != FOLDER)
            again = load(ARCHIVE, named)[1]
            assert again.complete, again.refusals
            assert stored_games() == self.games
        elif named != FOLDER:
            assert self.games == before

    def inherit(self, path):
        """Any loaded file with which it shares a game may be taken for its last version."""
        rows = set(self.sheets[path])
        kin = [held for held in self.ever_held.values() if held & rows]
        self.ever_held[path].update(rows, *kin)

    def check_what_went(self, before, paths, answers, said):
        gone = counted(before) - counted(self.games)
        if gone:
            assert any(answer.old_games is OldGames.REPLACE for answer in answers)
        named_ids = {row.id for path in paths for row in self.sheets[path] if row.id}
        for row, copies in gone.items():
            words = next(game.words for game in before if game.row == row)
            assert sum(words in line for line in listed_as_gone(said)) >= copies, row
            assert row.id in named_ids or any(row in self.ever_held[path] for path in paths)

    def check_what_came(self, before, paths, answers):
        separates = any(answer.equal_result is EqualResult.REMATCH for answer in answers)
        for row, copies in counted(self.games).items():
            in_files = [self.sheets[path].count(row) for path in paths]
            if separates and row.is_bare:
                assert copies <= counted(before)[row] + sum(in_files), row
            else:
                assert copies <= max(counted(before)[row], *in_files), row

    def check_nothing_is_missing(self, paths, is_restored):
        for path in paths:
            missing = Counter(self.sheets[path]) - counted(self.games)
            assert missing.keys() <= (set() if is_restored else self.ever_gone)

    def note_change(self):
        before, self.games = self.games, stored_games()
        self.ever_gone.update(counted(before) - counted(self.games))
        if (change := latest_change()) != self.change:
            self.earlier = [*self.earlier, before][-journal.CHANGES_KEPT :]
            self.change = change
        else:
            assert self.games == before

    def remove_a_game(self):
        if len(self.games) > 1:
            before, game = self.games, self.random.choice(self.games)
            print("   ", game)
            remove_games(ARCHIVE, [game.game_id], Filters())
            self.note_change()
            assert self.games == [other for other in before if other != game]

    def forget_a_sheet(self):
        with connection.reading(ARCHIVE) as database:
            paths = database.column("SELECT path FROM _files ORDER BY path")
        if len(paths) > 1:
            before, path = self.games, Path(self.random.choice(paths))
            print("   ", path)
            listed = {game.id for game in remove_file(ARCHIVE, path).gone}
            self.note_change()
            assert self.games == [game for game in before if game.game_id not in listed]

    def rename_a_player(self):
        if before := self.games:
            player = self.random.choice(before).row.players[0]
            rename_player(ARCHIVE, player, f"{player} {next(self.numbers)}")
            self.note_change()
            assert counted(self.games) == counted(before)

    def undo(self):
        if len(self.earlier) > 1:
            undo_latest(ARCHIVE)
            self.games, self.change = stored_games(), latest_change()
            assert self.games == self.earlier.pop()


def listed_as_gone(said):
    is_gone = False
    for line in said:
        if not line.startswith("  "):
            is_gone = line.endswith("and taken out:")
        elif is_gone:
            yield line


def contents(archive):
    """Each table and the ratings, with a game's place in the order of play for its id."""
    ratings = "SELECT game_id, position, seat, mu, sigma FROM _ratings JOIN _games USING (game_key)"
    queries = {"ratings": ratings} | {
        table: f"SELECT COLUMNS(lambda name: name NOT IN ('source', 'line')) FROM {table}"
        for table in schema.TABLES
    }
    with connection.reading(archive) as database:
        places = {game_id: position for game_id, position, *_ in database.rows(ratings)}
        return {
            name: sorted(repr((places[game_id], *rest)) for game_id, *rest in database.rows(query))
            for name, query in queries.items()
        }


@pytest.mark.parametrize("seed", SEEDS)
def test_a_history(seed):
    club = Club(seed)
    club.live()
    if not club.games:
        return
    # After all that, its tables are those of a fresh archive, and its own backup adds nothing.
    backup, fresh = Path("backup.jsonl"), Path("fresh.duckdb")
    back_up(backup)
    assert load(fresh, backup)[1].complete
    assert contents(ARCHIVE) == contents(fresh)
    assert load(ARCHIVE, backup)[1].complete
    assert stored_games() == club.games
