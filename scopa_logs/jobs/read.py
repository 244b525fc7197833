"""Reading games whole, in this process, for the jobs that go on to use them."""

from collections.abc import Callable, Iterator, Sequence

from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.input.sources import Source
from scopa_logs.replay.batch import all_parts, replay_files
from scopa_logs.replay.diagnosis.settings import Evidence, offer, weigh
from scopa_logs.replay.game import Game
from scopa_logs.replay.problems import BROKEN, Problem
from scopa_logs.replay.tally import Tally

OnError = Callable[[Problem], None]


def all_games(
    sources: Sequence[Source], options: ReadOptions, tally: Tally, on_file_error: OnError
) -> Iterator[Game]:
    """Every game, broken ones too. One without an id gets the one that `load` would give it."""
    evidence: Evidence | None = None
    for part in replay_files(sources, options, extract=lambda game: game):
        for summary in part.games:
            tally.identify_and_count(part.source, summary)
            if summary.candidates:
                evidence = evidence or _weigh_all(sources, options)
                offer(summary.problems, summary.candidates, evidence)
            game = summary.extract
            game.id = summary.id
            yield game
        if file_error := tally.add_part(part):
            on_file_error(file_error)


def _weigh_all(sources: Sequence[Source], options: ReadOptions) -> Evidence:
    """It reads ahead, since a game cannot wait for the end of the run."""
    parts = replay_files(sources, options, extract=lambda game: None)
    candidates = {one for part in parts for game in part.games for one in game.candidates}
    return weigh(candidates, all_parts(sources, options), map)


def usable_games(
    sources: Sequence[Source], options: ReadOptions, tally: Tally, on_error: OnError
) -> Iterator[Game]:
    """The games that are not broken. `on_error` is told why each of the others is left out."""
    for game in all_games(sources, options, tally, on_error):
        if game.status != BROKEN:
            yield game
        else:
            for error in game.errors:
                on_error(error)
