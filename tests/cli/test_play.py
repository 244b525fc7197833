"""`play`, by a person who sees only the screen and always plays the first card of their hand."""

import io
import json
import re
from contextlib import redirect_stdout
from pathlib import Path

import pexpect
import pytest

from scopa_logs import read
from scopa_logs.analysis.hints.advice import Hint
from scopa_logs.analysis.hints.observations import observe
from scopa_logs.analysis.verdicts import Estimate
from scopa_logs.game.cards import NAMES, cards
from scopa_logs.game.view import View
from scopa_logs.notation.rules_text import rules_for
from scopa_logs.reports.terminal.hints import show_hint_at_prompt
from scopa_logs.reports.terminal.screen import Screen
from scopa_logs.support.language import speaking
from tests.games import RULE_SETS, opening, plays_of, save
from tests.terminal import converse, terminal

CARD = r"\b(?:10|[1-9])[DCSB]"
PROMPT = r"Your move.*: $|Which, .*\? $|Enter to deal: $|or undo: $|\[y/n\] $"
FIRST_FILE = Path("practice/game-001.jsonl")
# Anna holds 2B 3D 3B, and the table is 1B 2C 10S once the bot has led.
SEED_1 = ("--name", "Anna", "--bot", "greedy", "--seed", "1", "--effort", "quick")


def usual_answer(shown):
    prompt = shown.splitlines()[-1]
    if prompt == "Your move: ":
        return re.findall(rf"hand +({CARD})", shown)[-1]
    if prompt.startswith("Which"):
        return "1"
    return "y" if prompt.endswith("[y/n] ") else ""


@pytest.fixture
def play(run, monkeypatch):
    """Run `play`, and give all that was on the screen.

    The usual answers are given until a prompt has the words `until`. Then the lines of `typed` are,
    and the input ends.
    """

    def play(*flags, until="", typed=()):
        screen, lines = io.StringIO(), iter(typed)
        has_arrived = False

        def answer(prompt):
            nonlocal has_arrived
            screen.write(prompt)
            has_arrived = has_arrived or until in prompt
            line = next(lines, None) if has_arrived else usual_answer(screen.getvalue())
            if line is None:
                raise EOFError
            return line

        monkeypatch.setattr("builtins.input", answer)
        with redirect_stdout(screen):
            run("play", *flags)
        return screen.getvalue()

    return play


def events(file=FIRST_FILE):
    return [json.loads(line) for line in Path(file).read_text("utf-8").splitlines()]


def play_in_terminal(*flags, stop=None):
    """All that was shown, and the exit code. `stop` is called in place of the third answer."""
    child, shown, answers = terminal("play", *flags), "", 0
    while child.expect([PROMPT, pexpect.EOF]) == 0:
        shown += child.before + child.after
        answers += 1
        if stop and answers == 3:
            stop(child)
        else:
            child.sendline(usual_answer(shown))
    child.close()
    return shown + child.before, child.exitstatus


def type_quit(child):
    child.sendline("quit")


@pytest.mark.parametrize("rules", ["classic,target=5", "scopone,rounds=1"])
def test_a_whole_game_in_a_terminal_with_every_way_of_stopping(play, run, rows, rules):
    flags = (*SEED_1, "--rules", rules)
    sittings = [
        play_in_terminal(*flags, stop=type_quit),
        play_in_terminal(*flags, stop=pexpect.spawn.sendintr),
        play_in_terminal(stop=pexpect.spawn.sendeof),
    ]
    for shown, _ in sittings:
        assert f"To go on: scopa-logs play {FIRST_FILE}" in shown
    assert [code for _, code in sittings] == [0, 130, 0]

    shown, code = play_in_terminal("--effort", "quick")
    assert code == 0
    assert re.search(r"(?s)Resuming.*Points for round.*blunders.*Stored in scopa.duckdb", shown)
    assert max(len(line) for line in shown.splitlines()) <= 80

    play("at-one-sitting.jsonl", *flags, until="Enter for the review")
    assert events()[1:] == events("at-one-sitting.jsonl")[1:]
    assert rows("select event, status from games") == [("Practice", "valid")]
    assert rows("select count(*) > 0 from decisions where player = 'Anna'") == [(True,)]
    assert "Anna" in run("report", "Anna").out


def test_a_kill_loses_no_move():
    child = terminal("play", *SEED_1)
    converse(child, ("Your move", "2B"))
    child.expect_exact("Your move")
    child.terminate(force=True)
    child = terminal("play")
    converse(child, ("hand   3D 3B", "quit"))
    child.expect(pexpect.EOF)
    assert plays_of(events())[:2] == [("5S", ["5C"]), ("2B", ["2C"])]


@pytest.mark.parametrize(("rules", "players"), RULE_SETS)
def test_a_round_under_any_rules_is_legal(play, rules, players):
    flags = ("--rules", rules, "--player-count", players, "--bot", "random", "--seed", 2)
    shown = play(*flags, until="Enter ")
    (game,) = read(FIRST_FILE)
    assert {problem.code for problem in game.problems} <= {"unfinished"}
    assert len(game.players) == players
    assert [event["type"] for event in events()].count("score") == 1
    assert max(len(line) for line in shown.splitlines()) <= 80


def test_a_round_ends_with_what_each_side_took_and_the_score(play):
    shown = play(*SEED_1, until="Enter to deal")
    piles = {"Anna": set(), "greedy-bot": set()}
    for event in events():
        if event.get("take"):
            last_pile = piles[event["player"]]
            last_pile |= {event["card"], *event["take"]}
    last_pile |= set(NAMES) - piles["Anna"] - piles["greedy-bot"]
    for player, pile in piles.items():
        counts = [len(pile), *(sum(mark in card for card in pile) for mark in "D76")]
        assert [player, *map(str, counts)] in [line.split()[:5] for line in shown.splitlines()]
    points = events()[-1]["points"]
    assert f"Score: Anna {points['Anna']}, greedy-bot {points['greedy-bot']}" in shown


@pytest.mark.parametrize("rules", ["classic", "scopone"])
def test_neither_the_screen_nor_the_file_has_a_card_that_anna_has_not_seen(play, rules):
    shown = play(*SEED_1, "--rules", rules, typed=["piles", "undo"]) + play()
    _, opened, dealt, *plays = events()
    assert list(dealt["hands"]) == ["Anna"]
    seen = {*opened["table"], *dealt["hands"]["Anna"], *(play["card"] for play in plays)}
    assert set(re.findall(CARD, shown + FIRST_FILE.read_text("utf-8"))) == seen


def test_undo_takes_back_the_bots_reply_too_and_redeals_nothing(play):
    play(*SEED_1, "--bot", "random", until="Enter to deal", typed=[""])
    whole = events()
    assert [event["type"] for event in whole].count("round") == 2
    play(typed=["undo"] * 4)
    assert len(events()) < len(whole) - 8
    play(until="Enter to deal", typed=[""])
    assert events() == whole


@pytest.mark.parametrize(
    ("prompt", "undone"),
    [
        ("Your move: ", "There is nothing to take back."),
        ("Your move [", "Took back"),
        ("Which", "Not recorded."),
        ("Enter to deal", "Took back"),
        ("Enter for the review", "Took back"),
        ("Store it", "Took back"),
    ],
)
def test_help_undo_and_quit_work_at_every_prompt(play, prompt, undone):
    flags = (*SEED_1, "--rules", "rounds=2,priority=none")
    shown = play(*flags, until=prompt, typed=["help", "quit", "never read"])
    assert prompt in shown.split("play resumes it\n")[1]
    assert "never read" not in shown
    assert f"undo\n{undone}" in play(*flags, "--new", until=prompt, typed=["undo"])
    assert not Path("scopa.duckdb").exists()


@pytest.mark.parametrize(
    ("prompt", "typed", "reply"),
    [
        ("Which", "piles", "taken by Anna"),
        ("Enter for the review", "hint", "The game is over."),
        ("Store it", "maybe", "Type y or n."),
    ],
)
def test_a_question_is_put_again_after_something_else_is_typed(play, prompt, typed, reply):
    shown = play(*SEED_1, "--rules", "rounds=2,priority=none", until=prompt, typed=[typed])
    after = shown.split(f"{typed}\n")[-1]
    assert reply in after
    assert prompt in after


def test_a_new_game_in_a_used_file_is_announced(play):
    notice = "This is a new game, added to mine.jsonl."
    assert notice not in play("mine.jsonl", *SEED_1, until="Your move", typed=["concede"])
    assert notice in play("mine.jsonl", *SEED_1)


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("2b", "Anna takes 2C with 2B."),
        ("2", "Anna takes 2C with 2B."),
        ("tre di denari", "Anna takes 1B + 2C with 3D."),
        ("3b x 2c + 1b", "Anna takes 1B + 2C with 3B."),
        ("", "Your moves are 2Bx2C, 3Dx1B+2C and 3Bx1B+2C."),
        ("3", "Type the suit too: 3D or 3B."),
        ("7", "7 is not in your hand, which is 2B 3D 3B."),
        ("7D", "7D is not in your hand, which is 2B 3D 3B."),
        ("2B-", "That is against the rules. Legal with 2B: 2Bx2C."),
        ("2Bx2S", "2S is not on the table."),
        ("xyz", '"xyz" is not a card'),
    ],
)
def test_what_may_be_typed_for_a_move(play, typed, reply):
    assert f"Your move: {typed}\n{reply}" in play(*SEED_1, typed=[typed])
    assert (len(plays_of(events())) > 1) == reply.startswith("Anna takes")


def test_a_hint_ranks_every_move_and_plays_none(play):
    hinted = play(*SEED_1, typed=["hint"]).split("hint\n")[1]
    assert set(re.findall(rf"^{CARD}\S*", hinted, re.MULTILINE)) == {
        "2Bx2C",
        "3Dx1B+2C",
        "3Bx1B+2C",
    }
    assert len(plays_of(events())) == 1
    among_captures = play("--effort", "quick", "--new", *SEED_1, until="Which", typed=["hint"])
    assert re.search(r"(?s)\? hint\n.*best.*Which", among_captures)


def test_a_hint_gives_the_chance_of_winning_only_in_the_last_round(play):
    first = play(*SEED_1, "--rules", "rounds=2", typed=["hint"])
    last = play("--effort", "quick", until="Enter to deal", typed=["", "hint"])
    assert "chance of winning" not in first
    assert "so the chance of winning ranks the moves" in last


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize(
    ("rules", "hand", "table", "near_the_end"),
    [
        ("classic", "2B 3D 3B", "1B 2C 10S", False),
        ("scientifico", "1D 2C 3S 4B 5S 6D 7D 8C 9B 10S", "", False),
        ("scientifico", "1D 2C 3S 4B 5S 6D 7D 8C 9B 10S", "1C 2D 4S", True),
        ("escoba", "1D 2C 7D", "1C 1S 2D 2S 3C 3B 4D 5S 6B 7C", False),
        ("escoba,rounds=3,tie=draw", "1D 2C 7D", "1C 1S 1B 2D 2S 2B 3C 3B 4D 5S", True),
    ],
)
def test_a_hint_fits_24_lines_with_the_ranking_last(
    capsys, language, rules, hand, table, near_the_end
):
    rules = rules_for(rules, 4 if rules == "scientifico" else 2)
    view = View(rules, 0, cards(hand), cards(table), (0, 0), (0, 0), None, 0, (), (0, 0))
    chance = Estimate(0.5, 0.01, 0.1, 0.01) if near_the_end else None
    hints = [
        Hint(None, None, str(move), "", [], 0.5, 0.1, False, 0.2, 0.1, observe(view, move), chance)
        for move in view.legal_moves()
    ]
    moves = [hint.move for hint in hints]

    def shown(whole):
        with speaking(language):
            show_hint_at_prompt(Screen(), rules, hints, whole)
        above, ranking = re.split(r"─+\n", capsys.readouterr().out)
        return above, [line.split()[0] for line in ranking.splitlines()]

    above, ranked = shown(whole=False)
    # With the table, the hand, the prompt at which `hint` was typed, and the next prompt.
    assert len(above.split("\n")) + len(ranked) + 4 <= 24
    assert above.startswith(moves[0])
    assert ranked == moves[: len(ranked)]
    assert len(ranked) >= min(len(moves), 7 if near_the_end else 10)
    says_what_is_cut = re.search(rf"\b{len(ranked)} \D+ {len(moves)}\b", above)
    assert bool(says_what_is_cut) == (ranked != moves)
    described = re.findall(rf"^{CARD}\S*", above, re.MULTILINE)
    assert bool(re.search("Type more|altro", above)) == (described != moves)

    above, ranked = shown(whole=True)
    assert ranked == moves == re.findall(rf"^{CARD}\S*", above, re.MULTILINE)


def test_more_gives_what_a_hint_left_out(play):
    shown = play(*SEED_1, "--rules", "scientifico", typed=["hint", "more"])
    _, brief, whole, _ = shown.split("Your move: ")
    assert len(brief.splitlines()) < 24 < len(whole.splitlines())
    assert "Type more" in brief
    assert brief.endswith(whole[whole.index("─") :])


def test_the_record_says_who_the_bots_are(play):
    shown = play(*SEED_1, "--rules", "scopone", "--partner", "random")
    header = events()[0]
    assert header["players"] == ["Anna", "greedy-bot-1", "random-partner", "greedy-bot-2"]
    assert "greedy-bot-1, random-partner and greedy-bot-2 are generated" in header["note"]
    assert "Your partner is random-partner." in shown


def test_the_commands_offered_for_later_work(play, run, rows):
    shown = play(*SEED_1, "--db", "own.duckdb", typed=["2B", "concede", "", "", "n"])
    assert "greedy-bot won by concession" in shown
    assert not Path("own.duckdb").exists()
    review, load = re.findall(r"it: scopa-logs (.*)", shown)
    assert "by concession" in run(*review.split(), "--effort", "quick").out
    run(*load.split())
    assert rows("select count(*) from games", "--db", "own.duckdb") == [(1,)]


def test_the_offer_stands_when_storing_fails(play):
    Path("scopa.duckdb").write_text("not an archive")
    shown = play(*SEED_1, typed=["concede", "", "y", "n"])
    assert re.search(r"(?s)Storing failed.*Store it in.*To store it", shown)
    assert Path("scopa.duckdb").read_text() == "not an archive"


def test_a_finished_game_is_followed_by_a_new_one_under_the_same_name(play, rows):
    play(*SEED_1, typed=["concede", "", "y"])
    play("--bot", "greedy", typed=["concede", "", "y"])
    assert events("practice/game-002.jsonl")[0]["players"][0] == "Anna"
    assert rows("select count(*) from games") == [(2,)]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--seed 2 --rules escoba", "leave out --rules and --seed to resume it"),
        ("--name Bruno", "leave out --name to resume it"),
        ("--bot gredy", "did you mean greedy?"),
        ("--new --partner greedy", "--partner needs a game in pairs"),
        ("--new --name search-bot", "--name cannot be used"),
        ("recorded.jsonl", "an unfinished game that play did not deal"),
        ("edited.jsonl", "does not have the cards that play dealt"),
        ("game.txt", "should end in .jsonl"),
    ],
)
def test_what_cannot_be_played_is_refused_and_changes_nothing(play, run, flags, cause):
    play(*SEED_1)
    save("recorded.jsonl", opening("5S 5C 3B 10D"))
    Path("edited.jsonl").write_text(FIRST_FILE.read_text("utf-8").replace("3D", "7D"))

    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before = files()
    assert cause in run("play", *flags.split(), code=2).err
    assert files() == before
