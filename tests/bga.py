"""Generated games, written as Board Game Arena saves its own. The naive referee keeps the score."""

import json
from pathlib import Path

from scopa_logs.notation.rules_text import rules_for
from tests import naive

START = 1_773_520_200  # 14 March 2026, 20:30 UTC
TOKEN = "login-token-31415"


def site_card(card):
    suit = "DCSB".index(card[-1]) + 1
    return {"id": str(naive.DECK.index(card) + 1), "type": str(suit), "type_arg": card[:-1]}


def by_id(cards):
    return {one["id"]: one for one in map(site_card, sorted(cards))} or []


class SiteLog:
    """`seen_by` are the seats whose private events it has. By default it has those of all."""

    def __init__(self, events, table_id=700, seen_by=None):
        self.names = events[0]["players"]
        self.rules = rules_for(events[0]["rules"], len(self.names))
        self.sides = len(self.names) // (2 if self.rules.teams else 1)
        # Not in the order of the seats.
        self.ids = {name: 900 - 7 * seat for seat, name in enumerate(self.names)}
        self.table_id = table_id
        self.seen_by = self.names if seen_by is None else [self.names[seat] for seat in seen_by]
        self.packets, self.public, self.private, self.move = [], [], {}, 1
        self.totals, self.scope = [0] * self.sides, [0] * self.sides
        played = naive.rounds(self.rules, events)
        for one in played:
            self._round(one)
        _, winners = naive.ending(self.rules, played)
        self._end(winners)

    def _side(self, name):
        return self.names.index(name) % self.sides

    def _tell(self, kind, **args):
        self.public.append({"type": kind, "log": "", "args": args or []})

    def _tell_only(self, name, kind, **args):
        if name in self.seen_by:
            event = {"type": kind, "log": "", "args": args, "synchro": len(self.public)}
            self.private.setdefault(f"/player/p{self.ids[name]}", []).append(event)

    def _end_move(self):
        for channel, data in [*self.private.items(), (f"/table/t{self.table_id}", self.public)]:
            self.packets.append(
                {"channel": channel, "table_id": str(self.table_id), "move_id": str(self.move)}
                | {"time": str(START + self.table_id - 700 + self.move - 1), "data": data}
            )
        self.public, self.private, self.move = [], {}, self.move + 1

    def _scores(self):
        score = {
            str(self.ids[name]): {
                "player_score": str(self.totals[self._side(name)]),
                "scopa_in_round": str(self.scope[self._side(name)]),
            }
            for name in self.names
        }
        self._tell("playerScores", score=score)

    def _counts(self, hand_size, piles):
        hands = {str(self.ids[name]): str(hand_size) for name in self.names}
        taken = {str(self.ids[name]): len(piles[self._side(name)]) for name in self.names}
        self._tell("cardsCount", count={"hand": hands, "capture": taken})

    def _round(self, played):
        plays, seats = played["plays"], len(self.names)
        self.scope = [0] * self.sides
        self._scores()
        self._tell("cardsOnTable", cards=by_id(plays[0]["table"]))
        for index, play in enumerate(plays):
            if index % (seats * self.rules.hand_size) == 0:
                for first in plays[index : index + seats]:
                    self._tell_only(first["player"], "cardsInHand", cards=by_id(first["hand"]))
            self._counts(len(play["hand"]), play["piles"])
            self._offer(play)
            self._end_move()
            self._play(play)
        self._count(played)

    def _offer(self, play):
        offered = {}
        for card in sorted(play["hand"]):
            if takes := naive.captures(self.rules, sorted(play["table"]), card):
                listed = [{"cards": list(map(site_card, sorted(take)))} for take in takes]
                offered[site_card(card)["id"]] = listed
        self._tell_only(play["player"], "gameStateChangePrivateArg", cardCaptures=offered or [])

    def _play(self, play):
        card, name = site_card(play["card"]), play["player"]
        args = {"player_id": str(self.ids[name]), "player_name": name}
        args |= {"color": card["type"], "value": card["type_arg"]}
        if play["take"]:
            capture = list(map(site_card, sorted(play["take"])))
            self._tell("cardPlayedAndCapture", **args, capture=capture)
        else:
            self._tell("cardPlayedToTable", **args)
        if play["scopa"]:
            self.scope[play["side"]] += 1
            self.totals[play["side"]] += 1
            self._scores()

    def _count(self, played):
        last, score = played["plays"][-1], played["score"]
        if (last["table"] | {last["card"]}) - naive.won_by(
            self.rules, last["table"], last["card"], last["take"]
        ):
            takers = [play for play in played["plays"] if play["take"]]
            taker = last if self.rules.leftovers == "dealer" else takers[-1]
            self._tell("playerCapturesTable", player_id=self.ids[taker["player"]])
        before = [total - scope for total, scope in zip(self.totals, self.scope, strict=True)]
        points = [sum(side.values()) for side in score]
        self.totals = [total + more for total, more in zip(before, points, strict=True)]
        kinds = ["scope", "settebello", "cards", "coins", "primiera", *self.rules.extras]
        for _ in range(4):
            self._tell("message")
        self._scores()
        rows = [self.names[: self.sides], before]
        rows += [[side[kind] for side in score] for kind in kinds]
        if self.rules.lowest_wins:
            rows.append([0] * self.sides)
        self._tell("tableWindow", table=[["", *row] for row in [*rows, points, self.totals]])

    def _end(self, winners):
        sign = -1 if self.rules.lowest_wins else 1
        result = [
            {"id": self.ids[name], "name": name, "score": sign * self.totals[self._side(name)]}
            | {"rank": 1 if self._side(name) in winners else 2, "concede": False}
            for name in self.names
        ]
        self._tell("gameStateChange", id=99, args={"result": result})
        self._end_move()

    def events(self, kind):
        """To look at or to change."""
        return [one for packet in self.packets for one in packet["data"] if one["type"] == kind]

    def concede(self, name, after_move):
        self.packets = [one for one in self.packets if int(one["move_id"]) <= after_move]
        self.move = after_move + 1
        self._tell("playerConcedeGame", player_id=self.ids[name])
        self._end_move()

    def archive(self):
        players = [{"id": id_, "name": name} for name, id_ in self.ids.items()]
        return json.dumps({"status": 1, "data": {"logs": self.packets, "players": players}})

    def page(self):
        log = json.dumps({"status": 1, "data": {"data": self.packets}}).replace("/", "\\/")
        return (
            f"<!DOCTYPE html>\n<html><script>var requestToken = '{TOKEN}';\n"
            f"g_gamelogs = {log};var after = '{TOKEN}';\n</script></html>"
        )

    def save(self, name):
        Path(name).write_text(self.page() if name.endswith("html") else self.archive(), "utf-8")
        return name
