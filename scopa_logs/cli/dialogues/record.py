"""The dialogue of `record`. The referee judges every entry before it is written."""

import datetime
import secrets
from collections.abc import Mapping, Sequence

from scopa_logs.cli.dialogues.conversation import Quit, Undo
from scopa_logs.cli.dialogues.entries import Dialogue
from scopa_logs.cli.dialogues.prompts import (
    Refused,
    command_of,
    confirm,
    settled_move,
    typed_card,
    typed_list,
)
from scopa_logs.game.cards import Move, format_cards, names
from scopa_logs.game.view import View
from scopa_logs.jobs.record import (
    RecordFile,
    hand_amendment,
    is_under_way,
    play_event,
    played_in_this_deal,
)
from scopa_logs.notation.events import Event, GameEvent, RoundEvent
from scopa_logs.notation.header import read_header
from scopa_logs.notation.problems import Fault
from scopa_logs.notation.raw import raw_event
from scopa_logs.notation.rules_text import rules_for_play
from scopa_logs.notation.typed_values import read_names, team_size_in
from scopa_logs.replay.game import Game
from scopa_logs.replay.problems import Problem
from scopa_logs.reports.terminal.games import show_view
from scopa_logs.reports.terminal.screen import text
from scopa_logs.reports.words.games import outcome_of, title_of
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import suggestion, tr, tr_noop, tr_plural
from scopa_logs.support.text import fold, format_score, quoted

_COMMANDS = {
    "7S": tr_noop("play a card; it takes what it must"),
    "7Sx6B+1S": tr_noop("say what it took, even against the rules"),
    "7S-": tr_noop("lay it down, even against the rules"),
    tr_noop("hand 7D 1C"): tr_noop("give or correct a hand; for another's, hand NAME: 7D 1C"),
    tr_noop("hint"): tr_noop("rank the moves of the player to move"),
    tr_noop("more"): tr_noop("the whole hint, however long"),
    tr_noop("undo"): tr_noop("take back the last entry"),
    tr_noop("concede NAME"): tr_noop("that player gives up"),
    tr_noop("quit"): tr_noop("stop; all is saved, and the same command resumes"),
}


class RecordSession(Dialogue):
    commands = _COMMANDS

    def __init__(
        self,
        record_file: RecordFile,
        deck: str,
        headings: Mapping[str, str],
        start_new: bool,
        me: str | None,
    ) -> None:
        """`headings` are the keys of the `game` event that were given as flags.

        `me` names the player whose hand is asked for at each deal.
        """
        super().__init__(record_file)
        self._deck = deck
        self._headings = headings
        self._start_new = start_new
        self._me = me
        self._own_seat: int | None = None
        # The round and the number of the deal for which the own hand was last left out.
        self._skipped_deal: tuple[int, int] | None = None

    def begin(self) -> None:
        if self.record_file.game and is_under_way(self.record_file.game) and not self._start_new:
            self._resume()
        else:
            header = self._ask_for_header()
            self._find_own_seat(header["players"])
            self.record_file.add(header)
            self.screen.heading(f"{title_of(self.game)}, {self.game.rules.label}")
        self.screen.note(tr("Type help for the commands."))

    def _resume(self) -> None:
        title = title_of(self.game)
        given = [fold(player) for player in read_names(self._headings.get("players", ""))]
        if given and given != [fold(player) for player in self.game.players]:
            raise ScopaError(
                tr("{game} is unfinished: leave out --players, or add --new", game=title)
            )
        self._find_own_seat(self.game.players)
        self.screen.heading(tr("Resuming {game}", game=title))
        for key in self._contradicting_headings():
            warning = tr("It keeps its own {key}. For another, quit and add --new.", key=key)
            self.screen.show(text(warning, "yellow"))

    def _contradicting_headings(self) -> list[str]:
        """The keys that the flags give otherwise than the unfinished game."""
        recorded = dict(self.game.header)
        raw = raw_event("game", **self._headings)
        raw.put("players", self.game.players)
        header = read_header(raw)
        if isinstance(header, Fault):
            raise ScopaError(header.message)
        wanted = dict(header.event)
        return [key for key in self._headings if wanted.get(key) != recorded.get(key)]

    def _find_own_seat(self, players: Sequence[str]) -> None:
        if self._me is None:
            return
        try:
            self._own_seat = _seat_named(self._me, players)
        except Refused:
            raise ScopaError(
                tr(
                    "--me {name} names no one player; {suggestion}",
                    name=quoted(self._me),
                    suggestion=suggestion(self._me, players),
                )
            ) from None

    def _ask_for_header(self) -> GameEvent:
        headings = self._headings
        # With an id of its own the game stays itself through any undo.
        defaults = {"date": datetime.date.today().isoformat(), "id": f"game-{secrets.token_hex(4)}"}
        raw = raw_event("game", **{**defaults, **headings})
        while True:
            typed = headings.get("players") or self._ask_for_players()
            raw.put("players", read_names(typed))
            raw.team_size = team_size_in(typed)
            header = read_header(raw)
            if not isinstance(header, Fault):
                # A header may have five players whom the rules cannot deal to. This refuses those.
                rules_for_play(header.event["rules"], len(header.event["players"]))
                return header.event
            if "players" in headings or header.key != "players":
                # The fault is in a flag, and asking again would not mend it.
                raise ScopaError(header.message)
            self.screen.show(header.message)

    def _ask_for_players(self) -> str:
        while True:
            try:
                return self.ask(tr("Players, in order of play (Anna, Bruno): "))
            except Undo:
                # What the file holds so far belongs to an earlier game.
                self.screen.show(tr("There is nothing to take back."))

    def take_back(self) -> Event | None:
        return self.record_file.undo()

    def take_entry(self) -> None:
        if self.game.finished:
            self._ask_to_finish()
            return
        view = self.game.to_move()
        if view and self._own_seat is not None and self._is_hand_due(self._own_seat, view):
            self._ask_for_own_hand(self._own_seat, view)
            return
        typed = self._prompt(view)
        first_word, _, argument = typed.partition(" ")
        command = command_of(first_word)
        if command == "concede":
            self._concede(argument)
        elif view is None and command in ("hand", "hint", "more"):
            raise Refused(tr("No round is under way: deal it first."))
        elif view is None:
            self._open_round(typed)
        elif command == "hand":
            self._hand_command(argument, view)
        elif command in ("hint", "more"):
            self._hint(view, whole=command == "more")
        else:
            self._play(typed, view)

    def _ask_to_finish(self) -> None:
        self.screen.heading(outcome_of(self.game))
        if not self.ask(tr("Enter to finish, or undo: ")):
            raise Quit
        self.show_help()

    def _prompt(self, view: View | None) -> str:
        game = self.game
        if view is None and game.rules.table_size:
            return self.ask(tr("Round {round}. Cards on the table: ", round=len(game.rounds) + 1))
        if view is None:
            return self.ask(tr("Round {round}. Enter to deal: ", round=len(game.rounds) + 1))
        self.screen.note(
            tr(
                "Round {round}, play {play}; score {score}",
                round=len(game.rounds),
                play=view.play_index + 1,
                score=format_score(view.totals),
            )
        )
        show_view(self.screen, game, view)
        return self.ask(tr("{player} plays: ", player=game.players[view.seat]))

    def _check(self, event: Event) -> None:
        """Refuse `event` unless it is possible, and either legal or knowingly not."""
        trial = _possible(self.record_file.trial(event))
        for breach in trial.errors:
            if breach.line == trial.record.line(-1):
                self._confirm_breach(breach)

    def _confirm_breach(self, breach: Problem) -> None:
        warning = tr("Against the rules: {problem}.", problem=breach.message)
        self.screen.show(text(warning, "yellow"))
        if not confirm(tr("Is that what happened?"), self.ask_further):
            raise Refused(tr("Not recorded."))

    def _ask_for_name(self, question: str) -> str:
        # Where Ugo plays, `u` is his initial, and only `undo` is the command.
        folded = [fold(player) for player in self.game.players]
        return self.ask_further(question, answers=[*folded, *(name[0] for name in folded)])

    def _open_round(self, typed: str) -> None:
        opening: RoundEvent = {"type": "round", "table": names(typed_list(typed, self._deck))}
        due_dealer = _possible(self.record_file.trial(opening)).rounds[-1].dealer
        opening = {**opening, "dealer": self._ask_for_dealer(self.game.players[due_dealer])}
        self._check(opening)
        self.record_file.add(opening)
        self.tell_opening_scopa()

    def _ask_for_dealer(self, default: str) -> str:
        players = self.game.players
        while typed := self._ask_for_name(tr("Who deals? [{default}] ", default=default)):
            try:
                return players[_seat_named(typed, players)]
            except Refused as refusal:
                self.screen.show(
                    tr("{refusal}. Enter alone means {default}.", refusal=refusal, default=default)
                )
        return default

    def _play(self, typed: str, view: View) -> None:
        entry, player = typed_card(typed, self._deck), self.game.players[view.seat]
        # Before the player is asked which capture is meant.
        _possible(self.record_file.trial(play_event(player, Move(entry.card))))
        move = settled_move(view.rules, view.table, entry.card, entry.take, self.ask_further)
        self._check(play_event(player, move))
        self.tell_play(self.record_file.add_move(move))
        self.tell_count()

    def _deal_under_way(self, view: View) -> tuple[int, int]:
        return len(self.game.rounds), view.play_index // view.rules.plays_per_deal

    def _is_hand_due(self, seat: int, view: View) -> bool:
        is_new_deal = view.play_index % view.rules.plays_per_deal == 0
        is_known = bool(self.game.rounds[-1].hands_left[seat])
        return is_new_deal and not is_known and self._skipped_deal != self._deal_under_way(view)

    def _ask_for_own_hand(self, seat: int, view: View) -> None:
        question = tr("{player}'s hand, or Enter to leave it out: ", player=self.game.players[seat])
        if typed := self.ask(question):
            self._take_hand(seat, typed)
        else:
            self._skipped_deal = self._deal_under_way(view)

    def _hand_command(self, argument: str, view: View) -> None:
        """`hand NAME: CARDS`. Without a name, it is one's own hand, or else the mover's."""
        player, has_name, typed = argument.rpartition(":")
        if has_name:
            seat = _seat_named(player, self.game.players)
        else:
            seat = view.seat if self._own_seat is None else self._own_seat
        self._take_hand(seat, typed.strip() or self._ask_for_hand(seat))

    def _ask_for_hand(self, seat: int) -> str:
        return self.ask_further(tr("{player}'s hand: ", player=self.game.players[seat]))

    def _take_hand(self, seat: int, typed: str) -> None:
        """The cards that the seat has played from this hand may be typed or left out."""
        player, played = self.game.players[seat], played_in_this_deal(self.game, seat)
        held = typed_list(typed, self._deck) & ~played
        due = self.game.rules.hand_size - played.bit_count()
        if not due:
            raise Refused(tr("{player} holds no card until the next deal.", player=player))
        if held.bit_count() != due:
            raise Refused(
                tr_plural(
                    "Not recorded: {player} must hold {count} card now, not {typed}.",
                    "Not recorded: {player} must hold {count} cards now, not {typed}.",
                    due,
                    player=player,
                    typed=held.bit_count(),
                )
            )
        amendment = hand_amendment(self.game, seat, held | played)
        _possible(self.record_file.trial_of_amendment(amendment))
        self.record_file.amend(amendment)
        self.screen.show(tr("{player} holds {cards}.", player=player, cards=format_cards(held)))

    def _hint(self, view: View, whole: bool) -> None:
        if not view.hand:
            self._take_hand(view.seat, self._ask_for_hand(view.seat))
        self.give_hint(whole=whole)

    def _concede(self, typed: str) -> None:
        rules, players = self.game.rules, self.game.players
        losing_side = rules.side_of(_seat_named(typed, players))
        if rules.sides == 2:
            # A side's number is also the seat of its first player.
            winner = 1 - losing_side
        else:
            winner = _seat_named(self._ask_for_name(tr("Who wins? ")), players)
        self.record_file.add({"type": "result", "winner": players[winner], "conceded": True})


def _possible(trial: Game) -> Game:
    if error := trial.first_impossible:
        raise Refused(tr("Impossible: {problem}.", problem=error.message))
    return trial


def _seat_named(typed: str, players: Sequence[str]) -> int:
    """The seat of the player with this name, or the only one whose name starts so."""
    folded = [fold(player) for player in players]
    if fold(typed) in folded:
        return folded.index(fold(typed))
    seats = [seat for seat, player in enumerate(folded) if player.startswith(fold(typed))]
    if len(seats) != 1:
        raise Refused(tr("Name one player; {suggestion}", suggestion=suggestion(typed, players)))
    return seats[0]
