"""Finding the game to resume, or starting one."""

import datetime
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from scopa_logs.analysis.bots import BOTS
from scopa_logs.game.rules import Rules
from scopa_logs.jobs.play.match import OWN_SEAT, Lineup, Match, lineup_of, seating_for
from scopa_logs.jobs.record import RecordFile, is_under_way
from scopa_logs.notation.events import GameEvent
from scopa_logs.notation.header import read_header
from scopa_logs.notation.problems import Fault
from scopa_logs.notation.raw import raw_event
from scopa_logs.notation.rules_text import fewest_players, rules_for, rules_for_play
from scopa_logs.replay.game import Game
from scopa_logs.reports.words.games import title_of
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.language import in_english
from scopa_logs.support.messages import and_list, suggestion, tr
from scopa_logs.support.text import fold, quoted

# Each game there has a file of its own, so that one can be stored without the others.
PRACTICE_FOLDER = Path("practice")
_PRACTICE_FILE = re.compile(r"game-([0-9]+)\.jsonl")
_DEFAULT_BOT = "search"
_DEFAULT_NAME = "Player"
# Few enough that one can be passed on to a friend.
_RANDOM_SEEDS = 10**9


class Wishes(NamedTuple):
    """What the command line asks for. None is left open."""

    name: str | None = None
    rules: str | None = None
    player_count: int | None = None
    bot: str | None = None
    partner: str | None = None
    seed: int | None = None
    # For a new game, if it asks for no others.
    usual_rules: str = "classic"


@contextmanager
def open_match(
    file: Path | None, wishes: Wishes, start_new: bool, tell: Callable[[str], None]
) -> Iterator[Match]:
    """The unfinished game of `file` or of the practice folder, or else a new one there."""
    wishes = wishes._replace(bot=_known_bot(wishes.bot), partner=_known_bot(wishes.partner))
    latest_number = _latest_practice_number()
    latest_file = file or _practice_file(latest_number)
    last_game = _last_game(latest_file, tell, must_be_sound=not start_new)

    if last_game and is_under_way(last_game) and not start_new:
        lineup = _seating_to_resume(latest_file, last_game, wishes)
        with RecordFile(latest_file, tell) as record_file:
            yield Match(record_file, lineup, is_resumed=True)
        return

    rules = _rules(wishes)
    lineup = _new_seating(rules, wishes)
    name = _usual_name(last_game) if wishes.name is None else wishes.name
    header = _header(name, rules, lineup)
    with RecordFile(file or _practice_file(latest_number + 1), tell) as record_file:
        record_file.add(header)
        yield Match(record_file, lineup, is_resumed=False)


def _known_bot(typed: str | None) -> str | None:
    if typed is None:
        return None
    if fold(typed) not in BOTS:
        raise ScopaError(
            tr(
                "unknown bot {bot}; {suggestion}",
                bot=quoted(typed),
                suggestion=suggestion(typed, BOTS),
            )
        )
    return fold(typed)


def _practice_file(number: int) -> Path:
    return PRACTICE_FOLDER / f"game-{number:03}.jsonl"


def _latest_practice_number() -> int:
    """0 before the first game."""
    found = (_PRACTICE_FILE.fullmatch(path.name) for path in PRACTICE_FOLDER.glob("*.jsonl"))
    return max((int(name[1]) for name in found if name), default=0)


def _last_game(file: Path, tell: Callable[[str], None], must_be_sound: bool) -> Game | None:
    if not file.exists():
        return None
    try:
        with RecordFile(file, tell) as record_file:
            return record_file.game
    except ScopaError:
        if must_be_sound:
            raise
        return None


def _usual_name(last_game: Game | None) -> str:
    if last_game and lineup_of(last_game):
        return last_game.players[OWN_SEAT]
    return _DEFAULT_NAME


def _rules(wishes: Wishes) -> Rules:
    spec = wishes.rules or wishes.usual_rules
    return rules_for_play(spec, wishes.player_count)


def _new_seating(rules: Rules, wishes: Wishes) -> Lineup:
    if wishes.partner and not rules.teams:
        raise ScopaError(
            tr("--partner needs a game in pairs, such as --rules scopone or --player-count 4")
        )
    seed = secrets.randbelow(_RANDOM_SEEDS) if wishes.seed is None else wishes.seed
    opponent = wishes.bot or _DEFAULT_BOT
    return seating_for(rules, seed, opponent, partner=wishes.partner or opponent)


def _header(name: str, rules: Rules, lineup: Lineup) -> GameEvent:
    bot_names = lineup.bot_names(rules)
    with in_english():
        note = f"Practice with bots. The moves of {and_list(bot_names)} are generated"
    raw = raw_event(
        "game",
        # Not from the seed, since the same cards may be played twice.
        id=f"play-{secrets.token_hex(4)}",
        date=datetime.date.today().isoformat(),
        event="Practice",
        players=[name, *bot_names],
        rules=rules.spec,
        note=note,
        meta=lineup.meta,
    )
    header = read_header(raw)
    if isinstance(header, Fault):
        raise ScopaError(tr("--name cannot be used: {problem}", problem=header.message))
    return header.event


def _seating_to_resume(file: Path, game: Game, wishes: Wishes) -> Lineup:
    lineup = lineup_of(game)
    if lineup is None:
        raise ScopaError(
            tr(
                "{path} ends in an unfinished game that play did not deal: "
                "name another file, or add --new",
                path=file,
            )
        )
    if flags := _flags_in_conflict(game, lineup, wishes):
        raise ScopaError(
            tr(
                "{game} in {path} is unfinished: leave out {flags} to resume it, or add --new",
                game=title_of(game),
                path=file,
                flags=and_list(flags),
            )
        )
    return lineup


def _flags_in_conflict(game: Game, lineup: Lineup, wishes: Wishes) -> list[str]:
    """Those that ask for another game than this one. The command that began it has none."""
    partner = next((lineup.bots[seat] for seat in game.rules.partners_of(OWN_SEAT)), None)
    agrees = {
        "--name": wishes.name is None or fold(wishes.name) == fold(game.players[OWN_SEAT]),
        "--rules": wishes.rules is None or _means(wishes.rules, game.rules),
        "--player-count": wishes.player_count in (None, game.rules.players),
        "--bot": wishes.bot in (None, lineup.bots[OWN_SEAT + 1]),
        "--partner": wishes.partner in (None, partner),
        "--seed": wishes.seed in (None, lineup.seed),
    }
    return [flag for flag, agreed in agrees.items() if not agreed]


def _means(spec: str, rules: Rules) -> bool:
    if fewest_players(spec) > rules.players:
        return False
    return rules_for(spec, rules.players).canonical_key == rules.canonical_key
