"""Replaying the deals and plays of one round."""

from collections.abc import Iterable, Sequence
from typing import Any

from scopa_logs.game import captures
from scopa_logs.game.cards import (
    CARD,
    Card,
    Cards,
    Move,
    format_cards,
    name,
    names,
    total_value,
)
from scopa_logs.game.round import Round
from scopa_logs.notation.record import ONLY_CAPTURE
from scopa_logs.replay.game import PlayedRound
from scopa_logs.replay.ledger import Impossible, Ledger
from scopa_logs.replay.problems import Problem
from scopa_logs.support.messages import or_list
from scopa_logs.support.text import counted

_MOVES_SHOWN = 12


class PlayReferee:
    def __init__(self, ledger: Ledger, played: PlayedRound, state: Round) -> None:
        self.ledger, self.played, self.state = ledger, played, state
        self.players = ledger.game.players

    def run(self, start: int) -> int:
        """Replay from event `start` up to the first that is no deal or play, and return that.

        Every play of every record passes through this loop, so all that is rare is kept out.
        """
        events, state, players = self.ledger.events, self.state, self.players
        held = self.played.held
        ply, last, seen = 0, state.rules.plays_per_round, state.opening_table
        for at in range(start, len(events)):
            event = events[at]
            if event["type"] != "play":
                if event["type"] != "deal":
                    return at
                seen = self._deal(at, ply, seen)
                continue
            seat = state.seat
            if ply == last or ("player" in event and event["player"] != players[seat]):
                self._check_turn(at)
            ply += 1
            card = CARD[event["card"]]
            hand = held[seat]
            if hand & card:
                held[seat] = hand - card
            elif hand or seen & card:
                raise self._not_theirs(at, card)
            else:
                seen += card
            take = 0
            if "take" in event and (taken := event["take"]):
                if taken is ONLY_CAPTURE:
                    taken = self._only_capture(at, card)
                for one in taken:
                    take += CARD[one]
                # A card listed twice carries into another bit, which the count shows.
                if (take & state.table).bit_count() != len(taken):
                    raise self._not_on_table(at, card, taken)
            move = Move(card, take)
            play = state.push(move)
            if code := captures.violation(state.rules, play.table, move):
                self._breach(at, code.value)
            if "scopa" in event and event["scopa"] != play.scopa:
                self._wrong_scopa(at)
        return len(events)

    def _deal(self, at: int, ply: int, seen: Cards) -> Cards:
        rules, held, seats = self.state.rules, self.played.held, self.ledger.seats
        hands = self.ledger.events[at]["hands"]
        # `respelled` checks this too, but calling it for every deal would show in `validate`.
        for player in hands:
            if player not in seats:
                hands = self.ledger.respelled(at, "hands")
                break
        if ply % rules.plays_per_deal or ply == rules.plays_per_round:
            raise self._misplaced_deal(at)
        for player in hands:
            seat, hand, dealt = seats[player], hands[player], 0
            for one in hand:
                dealt += CARD[one]
            # As in `run`, the count shows a card that is listed twice.
            if held[seat] or dealt & seen or not dealt.bit_count() == len(hand) == rules.hand_size:
                raise self._bad_hand(at, seat, hand, seen)
            held[seat] = dealt
            seen += dealt
        return seen

    def _bad_hand(self, at: int, seat: int, hand: list[str], seen: Cards) -> Impossible:
        size, player = self.state.rules.hand_size, self.players[seat]
        if self.played.held[seat]:
            return self._misplaced_deal(at)
        if len(hand) != size:
            message = f"{player} is dealt {counted(len(hand), 'card')}, not {size}"
            return self.ledger.impossible(at, "bad-deal", message, player=player)
        doubled = next(one for one in hand if CARD[one] & seen or hand.count(one) > 1)
        return self._duplicate(at, doubled, "hands", {"player": player})

    def _misplaced_deal(self, at: int) -> Impossible:
        per_deal, played = self.state.rules.plays_per_deal, len(self.state.plays)
        if self.state.finished:
            message, hint = "a deal follows the round's last play", "is a round line missing?"
        elif played % per_deal:
            message = (
                f"new hands are dealt after {played % per_deal} of the deal's {per_deal} plays"
            )
            hint = "is a play missing, or written twice?"
        else:
            message, hint = "these hands have just been dealt", "is the line written twice?"
        return self.ledger.impossible(at, "out-of-place", message, hint=hint)

    def _position(self, card: Card | None = None) -> dict[str, Any]:
        """Who is to move, on what table, and what `card` could legally do."""
        state = self.state
        more: dict[str, Any] = {"ply": len(state.plays) + 1, "player": self.players[state.seat]}
        more["table"] = names(state.table)
        if card is not None:
            more["legal"] = _shown(captures.legal_moves(state.rules, card, state.table))
        return more

    def _check_turn(self, at: int) -> None:
        ledger, state = self.ledger, self.state
        seat = ledger.seat(at, "player") if "player" in ledger.events[at] else state.seat
        if state.finished:
            message = f"a play follows the last of the round's {len(state.plays)}"
            hint = "is a play written twice, or a round line missing?"
            raise ledger.impossible(at, "out-of-place", message, hint=hint)
        if seat != state.seat:
            due, dealer = self.players[state.seat], self.players[state.dealer]
            message = f"{self.players[seat]} plays, but it is {due}'s turn"
            hint = "is a play missing, or written twice?"
            if not state.plays:
                hint = f"{dealer} deals, and the seat after the dealer leads"
            if len(state.plays) < len(self.players) > 2:
                hint = f"{dealer} deals; are the players listed in order of play?"
            more = self._position() | {"player": self.players[seat], "hint": hint}
            raise ledger.impossible(at, "wrong-turn", message, "player", **more)

    def _not_theirs(self, at: int, card: Card) -> Impossible:
        if hand := self.played.held[self.state.seat]:
            player = self.players[self.state.seat]
            message = f"{player} plays {name(card)}, but holds {format_cards(hand)}"
            return self.ledger.impossible(at, "not-in-hand", message, **self._position(hand))
        return self._duplicate(at, name(card), "card", self._position())

    def _duplicate(self, at: int, card: str, key: str, more: dict[str, Any]) -> Impossible:
        first = self._place_of(card, at, ("table", "card", "hands")) or "this line"
        message = f"{card} has already appeared in this round, at {first}"
        return self.ledger.impossible(at, "duplicate-card", message, key, **more)

    def _place_of(self, card: str, before: int, keys: Iterable[str]) -> str | None:
        """Where `card` first stands under one of `keys` in this round."""
        for at in range(self.played.start, before):
            for key in keys:
                found = self.ledger.game.patches.get(at, self.ledger.events[at]).get(key) or ()
                groups = found.values() if isinstance(found, dict) else [found]
                if any(
                    card == group or (isinstance(group, list) and card in group) for group in groups
                ):
                    line, cell = self.ledger.game.record.place(at, key)
                    return cell or f"line {line}"
        return None

    def _only_capture(self, at: int, card: Card) -> list[str]:
        takes = captures.legal_takes(self.state.rules, self.state.table, card)
        if len(takes) == 1:
            self.ledger.patch(at, "take", names(takes[0]))
            return names(takes[0])
        moves = _shown([Move(card, take) for take in takes])
        has = f"{len(takes)} captures: write {or_list(moves)}" if takes else "none"
        message = f"{name(card)}x stands for the card's only capture, but it has {has}"
        raise self.ledger.impossible(at, "bad-record", message, **self._position(card))

    def _not_on_table(self, at: int, card: Card, taken: Sequence[str]) -> Impossible:
        absent = next((one for one in taken if not CARD[one] & self.state.table), None)
        whose, hint = f"{self.players[self.state.seat]}'s {name(card)}", None
        if absent is None:
            message = f"{whose} takes {max(taken, key=taken.count)} twice"
        else:
            message = f"{whose} takes {absent}, which is not on the table"
            if absent == name(card):
                hint = "list only the cards taken from the table, not the card played"
            elif place := self._place_of(absent, at, ["take"]):
                hint = f"{absent} was taken at {place}"
        more = self._position(card)
        return self.ledger.impossible(at, "not-on-table", message, "take", hint=hint, **more)

    def _last_play(self) -> dict[str, Any]:
        """Who made the latest play, and on what table."""
        state, ply = self.state, len(self.state.plays)
        player = self.players[state.seat_at(ply - 1)]
        return {"ply": ply, "player": player, "table": names(state.plays[-1].table)}

    def _breach(self, at: int, code: str) -> None:
        rules, more = self.state.rules, self._last_play()
        table, (card, take) = self.state.plays[-1].table, self.state.plays[-1].move
        whose = f"{more['player']}'s {name(card)}"
        took = "+".join(self.ledger.events[at].get("take") or ())
        takes = captures.legal_takes(rules, table, card)
        due = or_list([format_cards(one, "+") for one in takes[:3]])
        if code == "missed-capture":
            message = f"{more['player']} lays {name(card)}, which must take {due}"
        elif captures.ace_sweeps(rules, table, card):
            message = f"{whose} must take the whole table, not {took}"
        elif code == "bad-capture":
            message = f"{whose} takes {took}, worth {total_value(take)}, not {captures.sum_needed(rules, card)}"
        else:
            which = "the single" if takes[0].bit_count() == 1 else "the fewest cards,"
            message = f"{whose} must take {which} {due}, not {took}"
        self.played.breaches.add(more["ply"] - 1)
        legal = _shown(captures.legal_moves(rules, card, table))
        self.ledger.breaches.append(
            self.ledger.problem(at, code, message, "take", legal=legal, **more)
        )

    def _wrong_scopa(self, at: int) -> None:
        state, more = self.state, self._last_play()
        (card, take), scopa = state.plays[-1].move, state.plays[-1].scopa
        if scopa:
            why = "clears the table, but is marked as no scopa"
        elif state.table:
            why = f"is marked as a scopa, but leaves {format_cards(state.table)}"
        elif not state.rules.scopa_counts(more["ply"] - 1):
            why = "is marked as a scopa, but the round's last play never is one"
        else:
            why = "is marked as a scopa, but an ace's sweep is not one"
        message = f"{more['player']}'s {Move(card, take)} {why}"
        problem = self.ledger.problem(at, "wrong-scopa", message, "scopa", **more)
        self.ledger.wrong_claim(problem, _last_slip(self.ledger.breaches))


def _last_slip(breaches: list[Problem]) -> Problem | None:
    """The latest breach that changed what lies on the table."""
    slips = ("missed-capture", "bad-capture", "capture-priority")
    return next((one for one in reversed(breaches) if one.code in slips), None)


def _shown(moves: list[Move]) -> list[str]:
    return [str(move) for move in moves[:_MOVES_SHOWN]] + ["…"] * (len(moves) > _MOVES_SHOWN)
