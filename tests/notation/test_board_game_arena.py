"""Games saved from Board Game Arena. `tests.bga` writes generated ones in the site's form."""

import gzip
from pathlib import Path

import pytest

from scopa_logs import read
from scopa_logs.notation import limits
from scopa_logs.notation.rules_text import rules_for
from tests import naive
from tests.bga import TOKEN, SiteLog
from tests.games import plays_of, simulated

GAME = simulated("bga")
UNKNOWN_VARIANT = "is of a variant that cannot be refereed"


def read_back(name):
    (game,) = read(name)
    return list(game.events())


def verdict_on(run, log, *flags):
    return run("validate", log.save("a.json"), "--format", "json", *flags, code=None).json


def only_error(run, log):
    (problem,) = verdict_on(run, log)["problems"]
    return problem["message"]


@pytest.mark.parametrize(
    ("options", "players"),
    [
        ("target=11", 2),
        ("target=21", 3),
        ("teams=true", 4),
        ("teams=false,napola=true", 4),
        ("teams=true", 6),
        ("teams=false", 6),
        ("teams=true,hand_size=9", 4),
        ("teams=true,hand_size=10,table_size=0", 4),
        ("priority=none,target=31", 2),
        ("priority=single,target=51", 2),
        ("max_take=2,leftovers=dealer,target=31", 2),
        ("capture=fifteen", 2),
        ("capture=fifteen,most_sevens=true,all_sevens=true", 2),
        ("ace_takes_all=true,ace_past_ace=true,target=31", 2),
        ("rebello=true", 2),
        ("lowest_wins=true", 2),
    ],
)
def test_the_game_and_its_options_are_recovered(run, options, players):
    events = simulated(f"bga,{options}", players)
    assert verdict_on(run, SiteLog(events))["valid"] == 1
    found = read_back("a.json")
    assert found[0]["players"] == events[0]["players"]
    assert plays_of(found) == plays_of(events)
    assert rules_for(found[0]["rules"], players) == rules_for(events[0]["rules"], players)
    assert found[-1]["totals"].items() >= events[-1]["totals"].items()


def test_the_table_gives_the_id_and_its_first_move_the_date():
    header = read_back(SiteLog(GAME).save("a.json"))[0]
    assert (header["id"], header["date"]) == ("700", "2026-03-14")
    assert header["site"] == "Board Game Arena"


@pytest.mark.parametrize("first", ["a.json", "a.html"])
def test_the_archive_and_a_page_with_one_hand_are_one_game(run, rows, first):
    names = {SiteLog(GAME).save("a.json"), SiteLog(GAME, seen_by=[1]).save("a.html")}
    run("load", first)
    run("load", *(names - {first}))
    assert rows("select game_id, status from games") == [("700", "valid")]


def test_a_compressed_archive_and_a_deck_for_other_files_change_nothing(run):
    Path("b.json.gz").write_bytes(gzip.compress(SiteLog(GAME).archive().encode()))
    assert read_back("b.json.gz") == read_back(SiteLog(GAME).save("a.json"))
    assert verdict_on(run, SiteLog(GAME), "--deck", "french")["valid"] == 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda page: page,
        lambda page: page.replace("g_gamelogs", "g_other"),
        lambda page: page.replace("};var after", ";var after"),
        lambda page: page.replace("g_gamelogs = {", f"g_gamelogs = {{{TOKEN}"),
    ],
)
def test_nothing_of_a_page_but_its_log_is_stored_or_printed(run, spoil):
    Path("a.html").write_text(spoil(SiteLog(GAME).page()), "utf-8")
    for command in (["validate"], ["load"], ["convert", "--to", "jsonl"]):
        ran = run(*command, "a.html", code=None)
        assert TOKEN not in ran.out + ran.err
    stored = [path.read_bytes() for path in Path().glob("*.duckdb*")]
    assert not any(TOKEN.encode() in content for content in stored)


def test_a_scopa_that_was_none_is_a_wrong_claim(run):
    log = SiteLog(GAME)
    (packet, *_) = [one for one in log.packets if one["data"][0]["type"] == "cardPlayedAndCapture"]
    mover = packet["data"][0]["args"]["player_id"]
    standings = log.events("playerScores")[0]["args"]["score"]
    raised = standings | {mover: {"player_score": "1", "scopa_in_round": "1"}}
    packet["data"].insert(1, {"type": "playerScores", "args": {"score": raised}})
    assert list(verdict_on(run, log)["codes"]) == ["wrong-scopa"]


def test_a_round_that_the_site_miscounted_is_a_wrong_claim(run):
    log = SiteLog(GAME)
    (standing, _) = log.events("playerScores")[-1]["args"]["score"].values()
    standing["player_score"] = str(int(standing["player_score"]) + 1)
    assert "wrong-score" in verdict_on(run, log)["codes"]


@pytest.mark.parametrize(("conceder", "winner"), [("Anna", "Niccolò"), ("Niccolò", "Anna")])
def test_a_conceded_game_goes_to_the_other_side_whatever_the_score(run, conceder, winner):
    log = SiteLog(GAME)
    log.concede(conceder, after_move=50)
    verdict = verdict_on(run, log)
    assert verdict["valid"] == 1
    assert "target=11" in verdict["remarks"][0].partition("Only assumed")[2]
    assert read_back("a.json")[-1] == {"type": "result", "winner": winner, "conceded": True}


def test_the_note_tells_found_from_assumed_and_a_flag_overrules(run):
    log = SiteLog(simulated("bga,napola=true"))
    (remark,) = verdict_on(run, log)["remarks"]
    assert "napola=true" in remark.partition("Only assumed")[0]
    assert verdict_on(run, log, "--rules", "bga")["valid"] == 0
    log.concede("Anna", after_move=50)
    run("convert", log.save("a.json"), "--rules", "target=21", "--output", "b.jsonl")
    assert rules_for(read_back("b.jsonl")[0]["rules"], 2) == rules_for(
        "bga,target=21,napola=true", 2
    )


def test_games_under_the_same_options_are_of_one_kind(run, rows):
    for number in range(12):
        SiteLog(simulated("bga", seed=number), 700 + number, seen_by=[0]).save(f"{number}.json")
    run("load", ".")
    assert rows("select rules, count(*) from games group by all") == [("bga", 12)]


def add_extra_row(log, cells, fifth_message=False):
    for packet in log.packets:
        for place, event in enumerate(list(packet["data"])):
            if event["type"] == "tableWindow":
                event["args"]["table"].insert(7, ["", *cells])
                if fifth_message:
                    packet["data"].insert(place, {"type": "message"})


def drop_usual_rows(log):
    for event in log.events("tableWindow"):
        del event["args"]["table"][3:7]


def with_unexplained_points(log):
    """Both sides get three more points at the last count."""
    for standing in log.events("playerScores")[-1]["args"]["score"].values():
        standing["player_score"] = str(int(standing["player_score"]) + 3)
    add_extra_row(log, [3, 3])


@pytest.mark.parametrize(
    "change",
    [
        lambda log: add_extra_row(log, [0, 0], fifth_message=True),
        with_unexplained_points,
        drop_usual_rows,
        lambda log: log.packets[3]["data"].append({"type": "gameStateChange", "args": {"id": 35}}),
        lambda log: log.events("cardPlayedAndCapture")[0]["args"].update(capture=[]),
    ],
)
def test_a_variant_that_we_cannot_referee_is_refused(run, change):
    change(log := SiteLog(GAME))
    assert UNKNOWN_VARIANT in only_error(run, log)


def test_the_log_of_another_game_is_refused(run):
    log = SiteLog(GAME)
    for event in log.events("cardsOnTable"):
        event["type"] = "diceRolled"
    ran = run("validate", log.save("a.json"), code=2)
    assert "not of a game of Scopa" in " ".join((ran.out + ran.err).split())


@pytest.mark.parametrize(
    ("kind", "change", "said"),
    [
        ("message", {"type": "cardReturned"}, 'an unknown event, "cardReturned"'),
        ("cardsOnTable", {"args": {}}, 'has no "cardsOnTable.cards"'),
        (
            "cardPlayedToTable",
            {"args": {"player_id": 900, "player_name": "Anna", "color": "5", "value": "1"}},
            'has "5" at "cardPlayedToTable.color"',
        ),
    ],
)
def test_what_is_not_expected_is_named(run, kind, change, said):
    log = SiteLog(GAME)
    log.events(kind)[0].update(change)
    assert said in only_error(run, log)


def test_a_log_past_the_limit_is_refused(run):
    log = SiteLog(GAME)
    log.packets[-1]["data"][:0] = log.events("cardPlayedToTable")[:1] * limits.PLAYS_IN_SITE_LOG
    assert only_error(run, log) == "the game has over 4,000 plays"


def test_review_needs_only_the_file(run):
    events = simulated("bga")
    rules = rules_for("bga", 2)
    _, (winner,) = naive.ending(rules, naive.rounds(rules, events))
    shown = run("review", SiteLog(events).save("a.html"), "--effort", "quick").out
    assert f"{events[0]['players'][winner]} won" in " ".join(shown.split())
    assert not list(Path().glob("*.duckdb"))


def test_the_users_own_options_are_not_told_as_found(run):
    (remark,) = verdict_on(run, SiteLog(GAME), "--rules", "target=21")["remarks"]
    assert "target" not in remark


def test_a_gap_in_the_log_is_not_blamed_on_the_variant(run):
    log = SiteLog(GAME)
    log.packets = [packet for packet in log.packets if packet["move_id"] not in ("10", "11")]
    problems = verdict_on(run, log)["problems"]
    assert problems[0]["round"] == 1
    assert not any(UNKNOWN_VARIANT in problem["message"] for problem in problems)


def test_a_reminder_among_the_packets_of_a_move_changes_nothing():
    log = SiteLog(GAME)
    expected = read_back(log.save("a.json"))
    reminder = log.packets[-1] | {"move_id": None, "data": [{"type": "wakeupPlayers", "args": []}]}
    log.packets = [each for packet in log.packets for each in (packet, reminder)]
    assert read_back(log.save("b.json")) == expected


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        (
            "a.json",
            '{"status":"0","error":"You have reached a limit","code":100}',
            "reached a limit",
        ),
        ("a.mhtml", f"From: <Saved by Blink>\nSubject: {TOKEN}\n\n{{}}\n", "as HTML only"),
    ],
)
def test_a_save_that_failed_is_refused_in_a_sentence(run, name, text, said):
    Path(name).write_text(text, "utf-8")
    ran = run("validate", name, code=2)
    assert said in ran.out and TOKEN not in ran.out + ran.err
