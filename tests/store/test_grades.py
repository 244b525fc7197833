"""What the archive keeps of a grade: each move's value, a reason's facts, and points lost."""

from pathlib import Path

import duckdb
import pytest

from scopa_logs import open_archive
from scopa_logs.notation.rules_text import rules_for
from tests import naive
from tests.cli.test_docs import BLOCK, page
from tests.games import opening, save, simulated
from tests.store.test_archive import released_archive


def graded(*games):
    archive = open_archive(create=True)
    archive.load(save("a.jsonl", *games))
    archive.analyze("quick")
    return archive


@pytest.mark.parametrize(
    "spec",
    [
        "classic",
        "escoba,last_scopa=true",
        "must_capture=false",
        "ace_takes_all=true",
        "ace_takes_all=true,ace_scopa=false",
        "ace_takes_all=true,ace_past_ace=true,ace_scopa=false",
    ],
)
def test_moves_has_every_legal_move_of_each_decision(spec):
    games = [simulated(spec, seed=seed) for seed in range(3)]
    # Both the ace and the 9 or 10 clear these tables.
    for table in ("4B 5S", "1C 9S"):
        rules = f"{spec},table_size=2,hand_size=19"
        hand = "1D 1S 2D 2C 2S 2B 3D 3C 3S 3B 4D 4C 4S 5D 5C 9D 9C 10D 10C"
        take = {"4B 5S": "4Dx4B", "1C 9S": "9Dx9S"}[table] if "escoba" not in spec else "9D"
        games.append(opening(table, take, rules=rules, hands=[hand]))
    rules = rules_for(spec, 2)
    decisions = graded(*games).sql("""
        select hand, on_table, ply, played, best, decisions.loss, list(moves order by rank) as moves
        from decisions join plays using (game_id, round, ply) join moves using (game_id, round, ply)
        group by all
    """)
    assert len(decisions) > 100
    for decision in decisions.to_dicts():
        table, moves = set(decision["on_table"]), decision["moves"]
        assert sorted((move["card"], sorted(move["take"])) for move in moves) == sorted(
            (card, sorted(take)) for card, take in naive.moves(rules, decision["hand"], table)
        )
        for move in moves:
            card, take = move["card"], set(move["take"])
            assert move["scopa"] == naive.is_scopa(rules, table, card, take, decision["ply"] == 36)
            assert move["settebello"] == ("7D" in naive.won_by(rules, table, card, take))
            highest = max(other["value"] for other in moves)
            assert move["value"] + move["loss"] == pytest.approx(highest)
        assert [move["cost"] for move in moves] == sorted(move["cost"] for move in moves)
        assert (moves[0]["move"], moves[0]["rank"]) == (decision["best"], 1)
        assert [(move["move"], move["loss"]) for move in moves if move["is_played"]] == [
            (decision["played"], decision["loss"])
        ]


def test_the_documented_query_weighs_the_settebello_against_the_scopa():
    # The 10 sweeps, and the 7D takes 3S+4B. The second game has no scopa to weigh.
    hands = ["7D 10C 9B"]
    archive = graded(
        opening("1C 2S 3S 4B", "7Dx3S+4B", hands=hands),
        opening("1C 6S 3S 4B", "7Dx3S+4B", hands=hands),
    )
    (query,) = [text for _, _, text in BLOCK.findall(page("docs/archive.md")) if "moves" in text]
    (row,) = archive.sql(query).to_dicts()
    alternatives = archive.sql(
        "select alternatives from decisions where game_id = ?", [row["game_id"]]
    ).item()
    values = {move["move"]: move["value"] for move in alternatives}
    assert row["scopa"] == pytest.approx(values["10Cx1C+2S+3S+4B"], abs=0.006)
    best_settebello = max(values["7Dx3S+4B"], values["7Dx1C+2S+4B"])
    assert row["settebello"] == pytest.approx(best_settebello, abs=0.006)


def test_an_explanation_is_worded_from_its_facts_when_shown(season, run):
    commands = (
        ["stats", "mistakes", "--list"],
        ["report", "Ostro", "--full"],
        ["review", "family-1"],
    )
    before = [run(*command).out for command in commands]
    with duckdb.connect("scopa.duckdb") as archive:
        archive.execute(
            "update _decisions set explanation = 'Stale words.' where facts is not null"
        )
    assert [run(*command).out for command in commands] == before
    run("report", "Ostro", "--html", "site")
    pages = "".join(page.read_text("utf-8") for page in Path("site").glob("*.html"))
    assert "still out" in pages and "Stale words." not in pages

    # Facts from a later release cannot be worded, so its own words serve.
    with duckdb.connect("scopa.duckdb") as archive:
        archive.execute("""update _decisions set facts = '[{"fact": "New"}]' where facts <> ''""")
    for command in commands:
        assert "Stale words." in run(*command).out


def test_an_unclear_move_is_in_no_sum(season, run, rows):
    unclear = rows("""
        select game_id, points_lost, reason, explanation from decisions where grade = 'unclear'
    """)
    assert unclear
    for _, points_lost, reason, explanation in unclear:
        assert (points_lost, reason, "The judge is unsure" in explanation) == (0, None, True)

    game_id = unclear[0][0]
    review = run("review", game_id, "--format", "json").json
    clear = [
        min(decision["loss"], decision["cost"])
        for decision in review["decisions"]
        if decision["grade"] != "unclear"
    ]
    assert sum(side["points_lost"] for side in review["sides"]) == pytest.approx(sum(clear))
    assert "The judge is unsure of" in run("review", game_id).out


def test_earlier_grades_cost_their_loss_and_have_no_chance(run, rows):
    with duckdb.connect(released_archive(8)) as old:
        old.execute("update _decisions set reason = 'plays-to-score' where grade = 'inaccuracy'")
        due = old.sql("select if(grade = 'inaccuracy', 0, loss) from decisions order by all")
        costs = due.fetchall()
    assert rows("select cost from decisions order by all") == costs
    assert rows("select distinct win_chance, win_chance_loss, by_chance from decisions") == [
        (None, None, False)
    ]
    assert rows("select distinct win_chance, cost = loss from moves") == [(None, True)]


def test_earlier_grades_keep_their_words_and_gain_their_moves(run, rows):
    query = "select explanation, points_lost, len(alternatives) from decisions order by all"
    with duckdb.connect(released_archive(5), read_only=True) as old:
        before = old.sql(query).fetchall()
    assert rows(query) == before
    assert rows("select count(*) from moves") == [(sum(count for _, _, count in before),)]
    (worst,) = rows(
        "select explanation from decisions where loss = (select max(loss) from decisions) limit 1"
    )
    assert worst[0] in " ".join(run("stats", "mistakes", "--list").out.split())
