"""Replaying the deals and plays of one round. `wording.py` words what is wrong with them."""

from scopa_logs.game.captures import legal_moves, legal_takes, violation
from scopa_logs.game.cards import CARD, Card, Move, names
from scopa_logs.game.codes import Claim, Code
from scopa_logs.notation.events import DealEvent, PlayEvent
from scopa_logs.notation.record import Capture, RecordedPlay
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.replay.problem_log import ProblemLog, first_to_explain
from scopa_logs.replay.seating import Seating
from scopa_logs.replay.shown import ShownChecker
from scopa_logs.replay.wording import PlayProblems


class PlayReferee:
    def __init__(self, game: Game, played: PlayedRound, log: ProblemLog, seating: Seating) -> None:
        assert played.state
        self.game = game
        self.played = played
        self.state = played.state
        self.log = log
        self.seating = seating
        self.problems = PlayProblems(game, played, log)
        self.shown = ShownChecker(game.players, played, log)
        played.hands_left = [0] * game.rules.players
        # The cards that the round has shown so far: on the table, in a recorded hand, or played.
        self.seen = played.state.opening_table

    def run(self, start: int) -> int:
        """Replay from `start` up to the first event that is no deal or play. Give its position."""
        end = self._replay(start)
        self.shown.check_hands()
        return end

    def _replay(self, start: int) -> int:
        """Every play of every record passes through this loop, so only the rare cases are calls."""
        entries = self.game.record.entries
        rules, players, state = self.game.rules, self.game.players, self.state
        hands_left, push, listed = self.played.hands_left, state.push, Capture.LISTED
        for position in range(start, len(entries)):
            play = entries[position]
            if type(play) is not RecordedPlay:
                if not isinstance(play, dict) or play["type"] != "deal":
                    return position
                self._deal(position, play)
                continue

            # Is it this player's turn?
            seat, table, move = state.seat, state.table, play.move
            if play.player != players[seat] and play.player is not None:
                self._respell_player(position, play.event)
            if not state.plays_left:
                raise self.problems.play_after_last(position)
            if play.shown is not None:
                self.shown.check_before(position, play.shown)

            # Are the cards where the move needs them?
            hand = hands_left[seat]
            if hand & move.card:
                hands_left[seat] = hand ^ move.card
            elif hand:
                raise self.problems.not_in_hand(position, move.card)
            elif self.seen & move.card:
                raise self.problems.played_again(position, move.card)
            else:
                # The record does not give this hand, and the mover may well have held the card.
                self.seen |= move.card
            if play.take:
                # A card that is not on the table, or is listed twice, leaves the count short.
                if (move.take & table).bit_count() < len(play.take):
                    raise self.problems.not_on_table(position, move.card, play.take)
            elif play.capture is not listed:
                move = self._with_capture(position, play)

            # Then it is made, even if it is against the rules.
            is_scopa = push(move)
            if broken_rule := violation(rules, table, move):
                self._report_illegal_move(position, broken_rule, play)
            if play.scopa is not None and play.scopa != is_scopa:
                self._report_wrong_scopa(position)
            if play.shown is not None:
                self.shown.check_after(position, play.shown)
        return len(entries)

    def _deal(self, position: int, deal: DealEvent) -> None:
        rules, state, seats = self.game.rules, self.state, self.seating.seats
        hands, hands_left = deal["hands"], self.played.hands_left
        if not hands.keys() <= seats.keys():
            hands = self.seating.respelled(hands, position, "hands")
            self.game.resolved_events[position] = {**deal, "hands": hands}
        if not state.plays_left or len(state.moves) % rules.plays_per_deal:
            raise self.problems.misplaced_deal(position)

        for player, written in hands.items():
            seat, hand = seats[player], 0
            for card in written:
                hand |= CARD[card]
            if hands_left[seat]:
                raise self.problems.misplaced_deal(position)
            if len(written) != rules.hand_size:
                raise self.problems.wrong_hand_size(position, player, len(written))
            if hand & self.seen or hand.bit_count() < rules.hand_size:
                raise self.problems.dealt_again(position, player, written, self.seen)
            hands_left[seat] = hand
            self.seen |= hand

    def _respell_player(self, position: int, event: PlayEvent) -> None:
        """A name that is not exactly the mover's must be another spelling of it."""
        seat = self.seating.seat(event["player"], position, "player")
        if seat != self.state.seat and not self.state.finished:
            raise self.problems.wrong_turn(position, seat)
        self.game.resolved_events[position] = {**event, "player": self.game.players[seat]}

    def _with_capture(self, position: int, play: RecordedPlay) -> Move:
        """The move of a play that lists no capture, where the record leaves that to us."""
        card, after = play.move.card, play.shown.table_after if play.shown else None
        if play.capture is Capture.BARE:
            return play.move
        if play.capture is Capture.FROM_TABLE and after is not None:
            move = self.shown.move_leaving(card, after)
        elif play.capture is Capture.ONLY_CAPTURE:
            move = self._only_capture(position, card)
        else:
            move = self._only_move(position, card)
        if move.take:
            event = self.game.resolved_events.get(position, play.event)
            assert event["type"] == "play"
            self.game.resolved_events[position] = {**event, "take": names(move.take)}
        return move

    def _only_capture(self, position: int, card: Card) -> Move:
        takes = legal_takes(self.state.rules, self.state.table, card)
        if len(takes) != 1:
            raise self.problems.no_only_capture(position, card, takes)
        return Move(card, takes[0])

    def _only_move(self, position: int, card: Card) -> Move:
        moves = legal_moves(self.state.rules, card, self.state.table)
        if len(moves) > 1:
            raise self.problems.no_only_move(position, card, moves)
        return moves[0]

    def _report_illegal_move(self, position: int, broken_rule: Code, play: RecordedPlay) -> None:
        taken = play.take or names(self.state.moves[-1].take)
        self.played.illegal_play_indexes.add(len(self.state.moves) - 1)
        self.log.add_breach(self.problems.illegal_move(position, broken_rule, taken))

    def _report_wrong_scopa(self, position: int) -> None:
        # The latest, since that is the one that left the table as it was.
        cause = first_to_explain(Claim.SCOPA, reversed(self.log.pending))
        self.log.add_breach(self.problems.wrong_scopa(position), cause)
