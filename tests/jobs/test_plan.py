"""What a load decides, as a table. No file and no database is opened.

A file is written `name: games`. A small letter is a bare result, a capital is a game with plays,
`1=x` is the game `x` with the id 1, `X...` is the start of `X`, and `!` is a broken game.
A load is its files, parted by `|`, and then its flags. `-name` deletes a file from the disk.
"""

import json
from functools import cache
from typing import NamedTuple

import pytest

from scopa_logs.jobs.load.comparing import Known
from scopa_logs.jobs.load.plan import plan
from scopa_logs.jobs.load.questions import Disagreement
from scopa_logs.jobs.load.read import ReadFile, game_info_of
from scopa_logs.jobs.load.request import answer_of
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.sources import Source
from scopa_logs.store.names import Names
from scopa_logs.store.packing import pack
from scopa_logs.store.rows import compress, replay_stored
from tests.games import result_only, simulated


class Case(NamedTuple):
    earlier: list[str]
    load: str
    # The games that are then stored, in any order.
    stored: str
    # Those that are listed as going.
    gone: str = ""
    # The open questions, as a file's name and their kind.
    asked: str = ""


CASES = {
    "a new file": Case([], "a: x y Z", "x y Z"),
    "two equal results in one file": Case([], "a: x x", "x x"),
    "one id twice for one game": Case([], "a: 1=x 1=x", "1=x"),
    "a file that only gained": Case(["a: x"], "a: x y x", "x x y"),
    "a file that only lost": Case(["a: x y"], "a: x", "x y"),
    "only lost, replace": Case(["a: x y"], "a: x --replace", "x", gone="y"),
    "lost earlier, replace now": Case(["a: x y", "a: x"], "a: x --replace", "x", gone="y"),
    "lost earlier, gained now": Case(["a: x y", "a: x"], "a: x z", "x y", asked="a changed"),
    # The first question.
    "lost and gained": Case(["a: x y"], "a: x z", "x y", asked="a changed"),
    "lost and gained, replace": Case(["a: x y"], "a: x z --replace", "x z", gone="y"),
    "lost and gained, append": Case(["a: x y"], "a: x z --append", "x y z"),
    "separate is no answer to it": Case(["a: x y"], "a: x z --separate", "x y", asked="a changed"),
    "what was appended stays": Case(["a: x", "a: y --append"], "a: z --replace", "x z", gone="y"),
    "other files go in": Case(["a: x"], "a: y | b: z", "x z", asked="a changed"),
    "a rotated log": Case(["a: 1=x 2=y"], "a: 2=y 3=z --replace", "1=x 2=y 3=z"),
    "a slip may hide a game": Case(["a: x y"], "a: x z ! --replace", "x y", asked="a changed"),
    "and so nothing is dropped": Case(["a: x y"], "a: x ! --replace", "x y"),
    # The last version.
    "renamed and corrected": Case(["a: x y z", "-a"], "b: x y w", "x y z", asked="b changed"),
    "renamed, replace": Case(["a: x y z", "-a"], "b: x y w --replace", "x y w", gone="z"),
    "a corrected copy": Case(["a: X Y Z"], "b: X Y W --replace", "X Y W", gone="Z"),
    "half is not enough": Case(["a: X Y", "-a"], "b: X W --replace", "X Y W"),
    "an extract is only a copy": Case(["a: x y z"], "b: x y --replace", "x y z"),
    "unless its original is gone": Case(["a: x y z", "-a"], "b: x y --replace", "x y", gone="z"),
    "another week's sheet": Case(["a: x y", "-a"], "b: z w --replace", "x y z w"),
    "a season put aside": Case(["a: x y"], "a: z | b: x y", "x y", asked="a changed"),
    "put aside, append": Case(["a: x y"], "a: z | b: x y --append", "x y z"),
    "a row that moved": Case(["a: x y", "b: z"], "a: x w | b: z y", "x y z w"),
    "moved, replace": Case(["a: x y", "b: z"], "a: x | b: z y --replace", "x y z"),
    "moved in two loads": Case(["a: x y", "b: z", "b: z y"], "a: x --replace", "x y z"),
    "or corrected in one file": Case(
        ["a: x y", "b: z", "b: z y"], "a: x w", "x y z", asked="a changed"
    ),
    "two versions at once": Case([], "a: x y z | b: x y w --replace", "x y z", asked="b changed"),
    # The second question.
    "a clashing id": Case(["a: 1=x"], "b: 1=y z", "1=x", asked="b changed"),
    "a clashing id, replace": Case(["a: 1=x w"], "b: 1=y --replace", "1=y w", gone="1=x"),
    "a clashing id, append": Case(["a: 1=x"], "b: 1=y --append", "1=x 1~2=y"),
    "a suffixed game again": Case(["a: 1=x", "b: 1=y --append"], "c: 1=y", "1=x 1~2=y"),
    "a suffixed game corrected": Case(
        ["a: 1=x", "b: 1=y --append"], "b: 1=z --replace", "1=x 1~2=z", gone="1~2=y"
    ),
    "one id for two games": Case([], "a: 1=x 1=y --replace", "", asked="a changed"),
    "a new id": Case(["a: 1=X"], "a: 2=X", "1=X", asked="a changed"),
    "a new id, replace": Case(["a: 1=X"], "a: 2=X --replace", "2=X", gone="1=X"),
    "a new id, append": Case(["a: 1=X"], "a: 2=X --append", "1=X 2=X"),
    "swapped ids": Case(["a: 1=x 2=y"], "a: 2=x 1=y --replace", "2=x 1=y", gone="1=x 2=y"),
    # The third question.
    "an equal result": Case(["a: x y"], "b: x z", "x y", asked="b equal"),
    "an equal result, append": Case(["a: x y"], "b: x z --append", "x y z"),
    "an equal result, separate": Case(["a: x y"], "b: x z --separate", "x x y z"),
    "separate decides": Case(["a: x y"], "b: x z --append --separate", "x x y z"),
    "replace is no answer to it": Case(["a: x y"], "b: x z --replace", "x y", asked="b equal"),
    "one result relates no files": Case(["a: x"], "b: x y z", "x", asked="b equal"),
    "and may be a rematch": Case(["a: x"], "b: x y z --separate", "x x y z"),
    "unless its file is gone": Case(["a: x", "-a"], "b: x y z", "x y z"),
    "equal plays are one game": Case(["a: X y"], "b: X z --separate", "X y z"),
    "a rematch is not asked again": Case(["a: x y", "b: x z --separate"], "b: x z w", "x x y z w"),
    "both questions": Case(["a: x y", "b: z"], "b: x w", "x y z", asked="b changed, b equal"),
    "both answers": Case(["a: x y", "b: z"], "b: x w --replace --same", "x y w", gone="z"),
    # Games that grow, and games that were taken out.
    "a longer record from anywhere": Case(["a: X... y"], "b: X", "X y"),
    "a shorter record": Case(["a: X"], "b: X... --replace", "X"),
    "an old copy": Case(["a: x y z", "b: x y z", "a: x y w --replace"], "b: x y z", "x y w"),
    "one that was never loaded": Case(
        ["a: x y z", "a: x y w --replace"], "a: x y w | b: x y z --replace", "x y w"
    ),
    "one of a file that has grown": Case(
        ["a: x y z", "a: x y w X Y Z --replace"], "b: x y z", "x y w X Y Z"
    ),
    "typed into a new sheet": Case(["a: x y", "a: x --replace"], "b: y z", "x y z"),
    "an old backup of two files": Case(
        ["a: x y", "b: X Y Z", "a: x --replace"], "c: x y X Y Z", "x X Y Z"
    ),
    "going back to an old copy": Case(
        ["a: x y z", "a: x y w --replace"], "b: x y z --replace --restore", "x y z", gone="w"
    ),
    "its later version": Case(["a: x y", "b: x y", "a: x --replace"], "b: x y z", "x z"),
    "restore": Case(["a: x y", "b: x y", "a: x --replace"], "b: x y --restore", "x y"),
    "typed in again": Case(["a: x y", "a: x --replace"], "a: x y", "x y"),
    "a key is never given twice": Case(
        ["a: x y", "b: x y", "a: x --replace", "c: z"], "b: x --replace", "x z"
    ),
}

EVENTS = {}
WORDS = {}


@cache
def entry(word):
    game_id, _, game = word.rpartition("=")
    number = ord(game[0].lower()) - ord("u")
    heading = {"id": game_id} if game_id else {}
    if game.islower():
        events = result_only([11, number], rules="classic", **heading)
    else:
        header, *plays = simulated("rounds=1", seed=number, id=None)
        events = [header | heading, *plays[: 12 if game.endswith("...") else None]]
    packed = pack(replay_stored(compress(json.dumps(events).encode()), game_id or None))
    EVENTS[packed.row.record_hash] = packed.events
    WORDS[packed.row.digest] = game
    return game_info_of(packed)


def read_file(text, is_alone):
    name, games = text.strip().split(": ")
    source = Source(name, name, name, size=0, modified_ns=0)
    entries = [entry(word) for word in games.split() if word != "!"]
    return ReadFile(source, name, games, ReadOptions(), (), is_alone, entries, "!" in games)


def planned(load, known):
    files_text, *flags = load.split(" --")
    texts = files_text.split("|")
    files = [read_file(text, is_alone=len(texts) == 1) for text in texts]
    names = ("replace", "append", "same", "separate", "restore")
    answer = answer_of(**{name: name in flags for name in names})
    return plan(files, known, {file.path: answer for file in files})


def after(step, known):
    if step.startswith("-"):
        files = [
            file._replace(exists=file.exists and file.path != step[1:]) for file in known.files
        ]
        return known._replace(files=files)
    changes = planned(step, known).changes
    games, files = changes.archive.games.by_key.values(), changes.archive.files.values()
    return known._replace(games=list(games), files=list(files), last_key=changes.last_key)


def words(games):
    return sorted((f"{game.id}=" if game.given_id else "") + WORDS[game.digest] for game in games)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_plan(case):
    known = Known([], [], Names({}), 0, events_of=lambda game: EVENTS[game.record_hash])
    for step in case.earlier:
        known = after(step, known)

    result = planned(case.load, known)
    games = result.changes.archive.games.by_key.values()
    asked = [
        f"{question.file.name} {'changed' if isinstance(question, Disagreement) else 'equal'}"
        for question in result.questions
    ]
    assert words(game for game in games if not game.is_removed) == sorted(case.stored.split())
    assert words(game for each in result.outcomes for game in each.replaced) == case.gone.split()
    assert ", ".join(asked) == case.asked
    # Planning leaves what it was given as it was.
    assert planned(case.load, known).fates == result.fates
