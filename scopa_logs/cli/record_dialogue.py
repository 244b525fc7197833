"""The dialogue of `record`. The referee judges every entry before it is written."""

import datetime
import secrets

from scopa_logs.cli.prompts import Refused, ask, confirm, settled_move, typed_card, typed_list
from scopa_logs.game.cards import name, names
from scopa_logs.notation.events import Event
from scopa_logs.notation.record import FAULT, ReadOptions, Record
from scopa_logs.notation.tidy import Tidier
from scopa_logs.notation.typed import read_names
from scopa_logs.notation.writing import move_text
from scopa_logs.replay.completion import result_event, score_event
from scopa_logs.replay.game import Game
from scopa_logs.replay.journal import Journal
from scopa_logs.replay.problems import BROKEN
from scopa_logs.reports.games import outcome_of, play_in_words, show_count, show_view, title_of
from scopa_logs.reports.terminal import Screen, text
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import suggestion
from scopa_logs.support.text import fold, format_score

_HELP = (
    "7S            play a card; it takes what it must",
    "7Sx6B+1S      say what it took, even against the rules",
    "7S-           lay it down, even against the rules",
    "undo          take back the last entry",
    "concede NAME  that player gives up",
    "quit          stop; all is saved, and the same command resumes",
)


class Recorder:
    def __init__(self, journal: Journal, deck: str) -> None:
        self.journal, self.deck, self.screen = journal, deck, Screen()

    @property
    def game(self) -> Game:
        assert self.journal.game
        return self.journal.game

    def run(self, headings: Event, new: bool) -> None:
        journal, screen = self.journal, self.screen
        if journal.torn:
            screen.note(f"The last line was cut off, and is dropped: {journal.torn[:60]}")
        try:
            last = journal.game
            if last and not new and not last.finished and last.events[-1]["type"] != "result":
                self._resume(last, headings)
            else:
                self._begin(headings)
            screen.note("Type help for the commands.")
            while self._step():
                pass
        except EOFError:
            screen.show()
        if journal.game:
            screen.show(f"Saved in {journal.path}.")

    def _resume(self, game: Game, headings: Event) -> None:
        named = [fold(player) for player in read_names(headings.get("players", ""))]
        if named and named != [fold(player) for player in game.players]:
            raise ScopaError(f"{title_of(game)} is unfinished: leave out --players, or add --new")
        self.screen.heading(f"Resuming {title_of(game)}")

    def _begin(self, headings: Event) -> None:
        while True:
            typed = headings.get("players") or ask("Players, in order of play (Anna, Bruno): ")
            today = datetime.date.today().isoformat()
            # With an id of its own the game stays itself through any undo.
            header: Event = {"type": "game", "date": today, "id": f"game-{secrets.token_hex(4)}"}
            header |= headings | {"players": read_names(typed)}
            (event,) = Tidier(ReadOptions(), lambda: None).tidy(Record("", [header], [1])).events
            if event["type"] != FAULT:
                break
            if "players" in headings or event["key"] != "players":
                raise ScopaError(event["message"])
            self.screen.show(event["message"])
        self.journal.add(event)
        self.screen.heading(f"{title_of(self.game)}, {self.game.rules.label}")

    def _step(self) -> bool:
        """Take one entry. False means that the game is done."""
        game, screen = self.game, self.screen
        view = game.to_move()
        if game.finished:
            screen.heading(outcome_of(game))
            typed = ask("Enter to finish, or undo: ")
        elif view:
            score = format_score(view.totals)
            screen.note(f"Round {len(game.rounds)}, play {len(view.plays) + 1}; score {score}")
            show_view(screen, game, view)
            typed = ask(f"{game.players[view.seat]} plays: ")
        else:
            opening = "Cards on the table" if game.rules.table_size else "Enter to deal"
            typed = ask(f"Round {len(game.rounds) + 1}. {opening}: ")
        command, _, rest = typed.lower().partition(" ")
        try:
            if command in ("q", "quit") or (game.finished and not typed):
                return False
            if command in ("u", "undo"):
                self._undo()
            elif command in ("?", "help") or game.finished:
                for line in _HELP:
                    screen.note(line)
            elif command == "concede":
                self._concede(rest)
            elif view:
                self._play(typed)
            else:
                self._open_round(typed)
        except Refused as refusal:
            screen.show(text(str(refusal), "red"))
        return True

    def _judged(self, event: Event) -> Game:
        """The game with `event`, if it is possible, and either legal or knowingly not."""
        trial = self.journal.trial(event)
        line = trial.record.lines[-1]
        for problem in (one for one in trial.errors if one.line == line):
            if trial.status == BROKEN:
                raise Refused(f"Impossible: {problem.message}.")
            self.screen.show(text(f"Against the rules: {problem.message}.", "yellow"))
            if not confirm("Is that what happened?"):
                raise Refused("Not recorded.")
        return trial

    def _seat(self, typed: str) -> int:
        players = self.game.players
        seats = [s for s, player in enumerate(players) if fold(player) == fold(typed)]
        seats = seats or [
            s for s, player in enumerate(players) if fold(player).startswith(fold(typed))
        ]
        if len(seats) != 1:
            raise Refused(f"Name one player; {suggestion(typed, players)}")
        return seats[0]

    def _open_round(self, typed: str) -> None:
        game = self.game
        event: Event = {"type": "round", "table": names(typed_list(typed, self.deck))}
        trial = self.journal.trial(event)
        if trial.status == BROKEN:
            raise Refused(f"Impossible: {trial.errors[-1].message}.")
        dealer = game.players[trial.rounds[-1].dealer]
        while other := ask(f"Who deals? [{dealer}] "):
            try:
                dealer = game.players[self._seat(other)]
                break
            except Refused as refusal:
                self.screen.show(f"{refusal}. Enter alone means {dealer}.")
        self._judged(event | {"dealer": dealer})
        self.journal.add(event | {"dealer": dealer})

    def _play(self, typed: str) -> None:
        game, view = self.game, self.game.to_move()
        assert view
        card, take = typed_card(typed, self.deck)
        event: Event = {"type": "play", "player": game.players[view.seat], "card": name(card)}
        if self.journal.trial(event).status == BROKEN:
            self._judged(event)
        move = settled_move(view.rules, view.table, card, take)
        event["take"] = names(move.take)
        after = self._judged(event)
        played = after.rounds[-1]
        assert played.state
        scopa = played.state.plays[-1].scopa
        closing = [score_event(after, played)] if played.count else []
        closing += [result_event(after)] if after.finished else []
        self.journal.add(event | ({"scopa": True} if scopa else {}), *closing)
        self.screen.show(text(play_in_words(event["player"], move, scopa), "bold green" * scopa))
        if played.count:
            show_count(self.screen, after, played.count)

    def _undo(self) -> None:
        event = self.journal.undo()
        if event is None:
            raise Refused("There is nothing to take back.")
        self.screen.show(
            f"Took back {move_text(event) if 'card' in event else 'the ' + event['type']}."
        )

    def _concede(self, typed: str) -> None:
        game = self.game
        loser = game.rules.side_of(self._seat(typed))
        winner = 1 - loser if game.rules.sides == 2 else self._seat(ask("Who wins? "))
        self.journal.add({"type": "result", "winner": game.players[winner], "conceded": True})
