"""Every statistic, against the same figure worked out from `naive` in plain Python."""

import datetime
import statistics
from collections import Counter

import polars as pl
import pytest

from scopa_logs import open_archive
from scopa_logs.notation.rules_text import rules_for
from scopa_logs.stats.questions import GAMES_WON, TOPICS
from scopa_logs.store.connection import reading
from tests import naive
from tests.games import NAMES, opening, result_only, save, simulated

KINDS = {
    "Scopa, 2 players": ("classic", 2),
    "Scopa, 3 players": ("classic", 3),
    "Scopa, pairs": ("classic", 4),
    "Escoba, 2 players": ("escoba,napola=true,most_sevens=true", 2),
}
GAMES = {
    variant: [
        simulated(*kind, seed, date=f"2026-0{1 + seed % 2}-14", event=f"Cup {seed % 3}")
        for seed in range(8)
    ]
    for variant, kind in KINDS.items()
}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stats")
    archive = open_archive(folder / "a.duckdb", create=True)
    games = [events for kind in GAMES.values() for events in kind]
    # Neither of these may enter a rate that needs finished rounds.
    archive.load(save(folder / "a.jsonl", *games, result_only([11, 7]), simulated(seed=99)[:30]))
    # While one reader has the archive open, the others need not start DuckDB anew.
    with reading(archive.path):
        yield archive


class Kind:
    """One kind of game: its rounds by brute force, and its rows of any table."""

    def __init__(self, archive, variant):
        self.archive, self.variant, self.rules = archive, variant, rules_for(*KINDS[variant])
        self.games = [naive.rounds(self.rules, events) for events in GAMES[variant]]
        self.rounds = [played for game in self.games for played in game]
        self.sides = range(self.rules.sides)

    def rows(self, *topic, **options):
        return self.archive.stats(*topic, **options).filter(variant=self.variant).to_dicts()

    def row(self, *topic, **options):
        (row,) = self.rows(*topic, **options)
        return row

    def counts(self, key, count, *topic, **options):
        return {row[key]: row[count] for row in self.rows(*topic, **options) if row[count]}


@pytest.fixture(params=KINDS)
def kind(request, archive):
    return Kind(archive, request.param)


def column(played, name):
    return [sum(side.values()) if name == "points" else side[name] for side in played["score"]]


def alone_ahead(values):
    return values.index(max(values)) if values.count(max(values)) == 1 else None


def test_scope_made_and_conceded(kind):
    row = kind.row("scopa", player="Niccolò")
    made = [column(played, "scope")[1] for played in kind.rounds]
    everyone = sum(sum(column(played, "scope")) for played in kind.rounds)
    assert (row["rounds"], row["made"], row["conceded"]) == (
        len(made),
        sum(made),
        everyone - sum(made),
    )
    assert row["made_per_round"] == pytest.approx(statistics.mean(made))
    as_dealer = sum(column(played, "scope")[played["dealer"]] for played in kind.rounds)
    assert kind.counts("seat", "made", "scopa", by="seat") == {
        "dealer": as_dealer,
        "not dealer": everyone - as_dealer,
    }
    assert kind.row("scopa", table="kinds")["rounds"] == len(made) * kind.rules.sides


def test_scope_by_deal_card_and_count(kind):
    sweeps = [
        (index, play)
        for played in kind.rounds
        for index, play in enumerate(played["plays"])
        if play["scopa"]
    ]
    assert kind.counts("deal", "made", "scopa", by="deal") == Counter(
        index // (3 * kind.rules.players) + 1 for index, _ in sweeps
    )
    assert kind.counts("value", "scope", "scopa", table="cards") == Counter(
        naive.value(play["card"]) for _, play in sweeps
    )
    totals = [sum(column(played, "scope")) for played in kind.rounds]
    assert kind.counts("in_round", "rounds", "scopa", table="counts") == Counter(
        str(n) if n < 5 else "5+" for n in totals
    )


def test_how_the_side_with_more_scope_fares(kind):
    def summed(game, name):
        return [sum(column(played, name)[side] for played in game) for side in kind.sides]

    for span, groups in (("round", [[played] for played in kind.rounds]), ("game", kind.games)):
        ahead = [
            (alone_ahead(summed(g, "scope")), alone_ahead(summed(g, "points"))) for g in groups
        ]
        ahead = [side == winner for side, winner in ahead if side is not None]
        (row,) = [row for row in kind.rows("scopa", table="wins") if row["span"] == span]
        assert (row["ahead"], row["won"]) == (len(ahead), sum(ahead))


def test_primiera(kind):
    outcomes, margins, deciders = Counter(), [], Counter()
    by_sevens = kind.rules.primiera == "sevens"

    def suits(pile):
        return len({card[-1] for card in pile})

    def suits_led_by(pile, value):
        bests = [
            max(
                (c for c in pile if c[-1] == s),
                key=lambda c: naive.PRIMIERA[naive.value(c)],
                default="0x",
            )
            for s in "DCSB"
        ]
        return sum(naive.value(card) == value for card in bests)

    def rank(pile):
        total = naive.primiera_sum(pile)
        if by_sevens:
            return suits_led_by(pile, 7), total
        return (total if suits(pile) == 4 else 0), total

    for played in kind.rounds:
        own, rival = played["piles"][0], max(played["piles"][1:], key=rank)
        margins.append(naive.primiera_sum(own) - naive.primiera_sum(rival))
        if column(played, "primiera")[0]:
            outcomes["won"] += 1
            gaps = [
                (name, suits_led_by(own, v) - suits_led_by(rival, v))
                for name, v in (("sevens", 7), ("sixes", 6), ("aces", 1))
            ]
            name, gap = next(((name, gap) for name, gap in gaps if gap), ("", 0))
            if suits(rival) < 4 and not by_sevens:
                deciders["a missing suit"] += 1
            elif gap > 0:
                deciders[name] += 1
            else:
                deciders["lower cards"] += 1
        elif suits(own) < 4 and not by_sevens:
            outcomes["forfeited"] += 1
        elif rank(own)[0] == rank(rival)[0]:
            outcomes["tied"] += 1
    row = kind.row("primiera", player="Anna")
    assert [row[name] for name in ("won", "tied", "forfeited")] == [
        outcomes[name] for name in ("won", "tied", "forfeited")
    ]
    assert (row["margin"], row["score"]) == (
        sum(margins),
        sum(naive.primiera_sum(r["piles"][0]) for r in kind.rounds),
    )
    assert (
        kind.counts("decided_by", "decided", "primiera", table="deciders", player="Anna")
        == deciders
    )
    sevens = [
        (suits_led_by(r["piles"][side], 7), column(r, "primiera")[side])
        for r in kind.rounds
        for side in kind.sides
    ]
    assert kind.counts("sevens", "rounds", "primiera", table="sevens") == Counter(
        n for n, _ in sevens
    )
    assert kind.counts("sevens", "won", "primiera", table="sevens") == Counter(
        n for n, won in sevens if won
    )


def test_points_and_the_dealers_edge(kind):
    row = kind.row("points", player="Anna")
    for name in ("points", "cards", "coins", "settebello", "primiera", "scope", *kind.rules.extras):
        assert row[name] == sum(column(played, name)[0] for played in kind.rounds)
    dealer = kind.rows("points", table="dealer")[0]
    scored = [
        (points.pop(r["dealer"]), points) for r in kind.rounds for points in [column(r, "points")]
    ]
    assert dealer["margin_per_round"] == pytest.approx(
        statistics.mean(own - statistics.mean(rest) for own, rest in scored)
    )
    assert (dealer["won"], dealer["tied"]) == (
        sum(own > max(rest) for own, rest in scored),
        sum(own == max(rest) for own, rest in scored),
    )


def test_chances_passed_up_and_given(kind):
    facts = {
        name: []
        for name in ("scope_passed", "settebelli_passed", "scope_given", "settebelli_given")
    }
    for plays in (played["plays"] for played in kind.rounds):
        for play, reply in zip(plays, [*plays[1:], None], strict=True):
            if play["player"] != "Niccolò":
                continue
            moves = list(naive.moves(kind.rules, play["hand"], play["table"]))
            if any(
                naive.is_scopa(kind.rules, play["table"], *move, play["last"]) for move in moves
            ):
                facts["scope_passed"].append(not play["scopa"])
            if any(take and "7D" in take | {card} for card, take in moves):
                facts["settebelli_passed"].append(
                    not (play["take"] and "7D" in play["take"] | {play["card"]})
                )
            if reply and not reply["last"]:
                facts["scope_given"].append(reply["scopa"])
            if reply and "7D" in play["hand"] | play["table"]:
                facts["settebelli_given"].append("7D" in reply["take"])
    row = kind.row("mistakes", player="Niccolò")
    for name, cases in facts.items():
        assert (row[name], row[f"{name}_rate"]) == (
            sum(cases),
            pytest.approx(statistics.mean(cases)),
        )
    assert (row["graded_rounds"], row["points_lost_per_round"]) == (0, None)


def test_results_overview_and_filters(archive):
    winners = [events[-1]["winner"] for kind in GAMES.values() for events in kind]
    anna = archive.stats("players").filter(player="Anna").row(0, named=True)
    assert (anna["games"], anna["won"], len(anna["variants"])) == (33, winners.count("Anna") + 1, 4)
    versus = archive.stats("versus", "anna", "Carla")
    assert versus["variant"].to_list() == ["Scopa, 3 players"] * 2
    assert versus["won"].to_list() == [winners[8:16].count(name) for name in ("Anna", "Carla")]
    two = archive.stats("overview").filter(variant="Scopa, 2 players").row(0, named=True)
    assert (two["games"], two["finished"], two["scores_only"], two["players"]) == (10, 9, 1, 2)
    day = datetime.date(2026, 2, 14)
    for filters, games in [
        ({"since": day}, 16),
        ({"until": day}, 32),
        ({"event": "cup 2"}, 8),
        ({"preset": "escoba"}, 8),
        ({"player_count": 3}, 8),
        ({"player": "Carla", "opponent": "Anna"}, 8),
    ]:
        assert archive.stats("overview", **filters)["games"].sum() == games


@pytest.mark.parametrize("topic", TOPICS)
def test_every_grouping_of_every_table_keeps_the_totals(season, topic):
    archive = open_archive()
    # The bots of the season never break a rule.
    header, *breach = opening("7C 3S 4B 10D", "7Sx3S+4B")
    archive.load(save("a.jsonl", [header | {"players": ["Ostro", "Grecale"]}, *breach]))
    # Nor has it any cards twice.
    both_seats = [
        simulated("rounds=1", names) for names in (["Ostro", "Grecale"], ["Grecale", "Ostro"])
    ]
    archive.load(save("b.jsonl", *both_seats))
    names = ["Ostro", "Grecale"] if topic == "versus" else []
    for table, question in TOPICS[topic].items():
        count = question.measures[0].name
        expected = archive.stats(
            topic, *names, table=table, player="Ostro", player_count=2, by=question.groupings[0]
        )
        assert expected[count].sum(), table
        for by in set(question.groupings[1:]) - {"deal"} if topic != "versus" else ():
            frame = archive.stats(topic, *names, table=table, player="Ostro", player_count=2, by=by)
            assert frame[count].sum() == expected[count].sum(), (table, by)


def test_breaches_and_the_list_of_positions(run):
    save("a.jsonl", opening("7C 3S 4B 10D", "7Sx3S+4B", "10C"))
    table = run(
        "stats", "mistakes", "--table", "breaches", "--from", "a.jsonl", "--format", "json"
    ).json
    assert [(row["player"], row["code"], row["breaches"]) for row in table] == [
        ("Anna", "capture-priority", 1),
        ("Niccolò", "missed-capture", 1),
    ]
    first = run("stats", "mistakes", "--list", "--from", "a.jsonl", "--format", "json").json[0]
    assert (first["player"], first["played"], first["on_table"]) == (
        NAMES[0],
        "7Sx3S+4B",
        ["3S", "4B", "7C", "10D"],
    )


def test_games_won_against_textbook_values():
    frame = GAMES_WON.with_figures(pl.DataFrame({"won": [8, 0], "games": [10, 0]}))
    some, none = frame.select("won_rate", "won_low", "won_high").rows()
    assert some == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert none == (None, None, None)


def test_points_lost_leaks_and_luck_add_up_from_the_decisions(season, run):
    archive, only = open_archive(), {"player_count": 2, "preset": "classic"}
    moves = archive.sql(
        "from decisions join games using (game_id) where player_count = 2 and preset = 'classic'"
    ).to_dicts()
    own = [move for move in moves if move["player"] == "Ostro"]
    row = archive.stats("mistakes", player="Ostro", **only).row(0, named=True)
    assert row["points_lost"] == pytest.approx(
        sum(min(m["loss"], m["cost"]) for m in own if m["grade"] != "unclear")
    )
    grades = archive.stats("mistakes", table="grades", player="Ostro", **only).row(0, named=True)
    assert (grades["decisions"], grades["blunders"]) == (
        len(own),
        sum(m["grade"] == "blunder" for m in own),
    )
    leaks = archive.stats("mistakes", table="leaks", player="Ostro", **only)
    assert leaks["cost"].is_sorted(descending=True)
    faults = [m for m in own if m["grade"] in ("inaccuracy", "mistake", "blunder")]
    assert set(leaks["reason"]) == {m["reason"] for m in faults} != set()
    for leak in leaks.to_dicts():
        assert leak["cost"] == pytest.approx(
            sum(min(m["loss"], m["cost"]) for m in own if m["reason"] == leak["reason"])
        )
        assert leak["cost"] + leak["others"] == pytest.approx(
            sum(min(m["loss"], m["cost"]) for m in moves if m["reason"] == leak["reason"])
        )
    (side, *_) = run("review", "family-1", "--format", "json").json["sides"]
    luck = archive.stats("points", table="luck", player=side["side"], preset="family").row(
        0, named=True
    )
    assert [luck[part] for part in ("margin", "skill", "luck")] == pytest.approx(
        [side[part] for part in ("margin", "skill", "luck")]
    )
