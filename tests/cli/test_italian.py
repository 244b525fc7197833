"""Italian for the reader, and the same English as ever for programs and the archive."""

import io
import json
import re
import shutil
from pathlib import Path

import duckdb
import pytest

import scopa_logs
from scopa_logs.cli.dialogues.prompts import command_of
from scopa_logs.game.cards import cards
from scopa_logs.game.codes import CODES
from scopa_logs.replay import batch
from scopa_logs.reports.words.cards import all_of, any_of
from scopa_logs.support.language import LOCALE_VARIABLES, speaking
from tests.english import english_in
from tests.games import SAMPLES, opening, result_only, save, text_of

FAULTY = SAMPLES / "faulty"
TYPED = SAMPLES / "typed"
UNFINISHED = SAMPLES / "unfinished.jsonl"
QUICK = ("--effort", "quick")
# Anna holds 2B 3D 3B, and the table is 1B 2C 10S once the bot has led.
PLAY = ("play", "--name", "Anna", "--bot", "greedy", "--seed", "1", *QUICK)
RECORD = ("record", "tonight.jsonl", "--players", "Anna,Bruno")
IN_ENGLISH = "Anna lays 7S, which must take 7C"
IN_ITALIAN = "Anna cala 7S, che deve prendere 7C"


@pytest.fixture
def italian(run):
    return lambda *arguments, code=0: run(*arguments, "--lang", "it", code=code)


@pytest.fixture
def typing(monkeypatch):
    """Sets the lines that the next dialogue is given."""
    return lambda *lines: monkeypatch.setattr("sys.stdin", io.StringIO("\n".join([*lines, ""])))


@pytest.fixture
def breach():
    """A file with one irregular game."""
    save("breach.jsonl", opening("1D 2C 7C 9B", "7S"))
    return "breach.jsonl"


# The choice of language


@pytest.mark.parametrize(
    ("variables", "before", "after", "expected"),
    [
        ({}, [], [], IN_ENGLISH),
        ({}, ["--lang", "it"], [], IN_ITALIAN),
        ({}, [], ["--lang", "it"], IN_ITALIAN),
        ({}, ["--lang", "it"], ["--lang", "en"], IN_ENGLISH),
        ({"SCOPA_LOGS_LANG": "it"}, [], [], IN_ITALIAN),
        ({"SCOPA_LOGS_LANG": "it"}, [], ["--lang", "en"], IN_ENGLISH),
        ({"SCOPA_LOGS_LANG": "en", "LANG": "it_IT.UTF-8"}, [], [], IN_ENGLISH),
        ({"LANG": "it_IT.UTF-8"}, [], [], IN_ITALIAN),
        ({"LANG": "it_IT.UTF-8"}, ["--lang", "en"], [], IN_ENGLISH),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "it_CH"}, [], [], IN_ITALIAN),
        ({"LANG": "it_IT.UTF-8", "LC_ALL": "C"}, [], [], IN_ENGLISH),
        ({"LANGUAGE": "it", "LC_ALL": "C"}, [], [], IN_ENGLISH),
        ({"LANG": "de_CH.UTF-8", "LANGUAGE": "de:it:en"}, [], [], IN_ITALIAN),
        ({"LANG": "fr_FR.UTF-8"}, [], [], IN_ENGLISH),
    ],
)
def test_the_choice_of_language(run, monkeypatch, breach, variables, before, after, expected):
    for name in (*LOCALE_VARIABLES, "SCOPA_LOGS_LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert expected in run(*before, "validate", breach, *after, code=1).out


def test_the_python_api_stays_english(italian, monkeypatch, breach):
    monkeypatch.setenv("LANGUAGE", "it")
    monkeypatch.setenv("SCOPA_LOGS_LANG", "it")
    italian("validate", breach, code=1)
    assert scopa_logs.validate(breach).problems[0].message == IN_ENGLISH


def test_workers_speak_italian_and_store_english(italian, rows, monkeypatch, breach):
    monkeypatch.setattr(batch, "_WORKERS_FROM_BYTES", 0)
    assert IN_ITALIAN in italian("load", breach, "--jobs", "2").out
    assert rows("select message from problems") == [(IN_ENGLISH,)]


def test_a_faulty_line_is_not_remembered_in_another_language(run, italian):
    Path("cut.jsonl").write_text(text_of(opening("1D 2C 7C 9B", "3S")) + '{"type":"play",\n')
    assert "non è JSON" in italian("validate", "cut.jsonl", code=1).out
    assert "not JSON" in run("validate", "cut.jsonl", code=1).out


# What never changes


@pytest.mark.parametrize(
    "command",
    [
        ("validate", FAULTY, TYPED, "odd.csv", "--format", "json"),
        ("validate", FAULTY, TYPED, "odd.csv", "--format", "github"),
        ("convert", FAULTY, "--fill"),
        ("convert", TYPED, "--to", "csv"),
        ("convert", "--to", "shorthand"),
        ("simulate", "--games", "2", "--bots", "random,greedy"),
        ("schema",),
        ("sql", "--format", "csv"),
        ("sql", "from decisions order by all limit 200", "--format", "json"),
        ("stats", "league", "--by", "month", "--points", "1,0.5,0", "--format", "csv"),
        ("stats", "scopa", "--by", "seat", "--format", "json"),
        ("stats", "mistakes", "--list", "--from", FAULTY, "--format", "json"),
        ("report", "--all", "--from", FAULTY, "--format", "json"),
        ("games", "--format", "csv"),
        ("review", "spring-18", "--format", "json"),
        ("review", "--from", FAULTY / "house-rule.jsonl", *QUICK, "--format", "json"),
        ("hint", UNFINISHED, *QUICK, "--format", "json"),
        ("hint", "--hand", "7D 1C 9S", "--table", "4B 3S", *QUICK, "--format", "csv"),
    ],
    ids=lambda command: " ".join(Path(word).name for word in command),
)
def test_output_for_programs_is_the_same(run, italian, season, command):
    # It gives a remark, and a row that is passed over.
    Path("odd.csv").write_text("League\nside 1,side 2,points 1,points 2\nAda e Bo,Cy e Di,11,7\n")
    english, other = run(*command, code=None), italian(*command, code=None)
    assert english.out
    assert (other.code, other.out) == (english.code, english.out)


@pytest.mark.parametrize("suffix", ["json", "csv", "parquet"])
def test_a_file_for_programs_is_the_same_but_the_remark_is_italian(run, italian, suffix):
    run("hint", UNFINISHED, *QUICK, "-o", f"en.{suffix}")
    ran = italian("hint", UNFINISHED, *QUICK, "-o", f"it.{suffix}")
    assert Path(f"it.{suffix}").read_bytes() == Path(f"en.{suffix}").read_bytes()
    assert ran.err.endswith(f"File scritto: it.{suffix}\n")


def test_an_error_beside_json_is_italian(italian):
    ran = italian("validate", "absent.jsonl", "--format", "json", code=2)
    assert ran.err == "errore: absent.jsonl: file o cartella inesistente\n"


def rounded(value):
    # The last bit of a sum differs from run to run, with the order in which DuckDB adds.
    return round(value, 10) if isinstance(value, float) else value


def contents(archive):
    """Every table, the private ones and the journal too, less the times of the changes."""
    with duckdb.connect(archive, read_only=True) as connection:
        tables = connection.sql(
            "select schema_name || '.' || table_name, list(column_name) from duckdb_columns() "
            "where not internal and data_type != 'TIMESTAMP' group by all"
        ).fetchall()
        found = {}
        for table, columns in tables:
            selected = ", ".join(f'"{column}"' for column in sorted(columns))
            rows = connection.sql(f"select {selected} from {table}").fetchall()
            found[table] = sorted(repr([*map(rounded, row)]) for row in rows)
        return found


def test_the_archive_is_the_same(run, rows):
    for language in ("en", "it"):
        flags = ("--db", f"{language}.duckdb", "--lang", language)
        run("load", FAULTY / "house-rule.jsonl", TYPED, *flags)
        run("review", "paper-1", *QUICK, *flags)
        run("analyze", *QUICK, *flags)
        run("rename", "Scirocco", "Anna", *flags)
        run("load", FAULTY, *flags, code=1)
        run("remove", "miscounted", *flags)
    assert contents("it.duckdb") == contents("en.duckdb")
    query = "select message from problems where code = 'missed-capture'"
    assert rows(query, "--db", "it.duckdb") == [("Anna lays 10C, which must take 10B",)]
    explained = "select distinct game_id from decisions where explanation like '% the %'"
    assert ("paper-1",) in rows(explained, "--db", "it.duckdb")


def without_ids(path):
    return re.sub(r'"id":"[^"]*"', "", Path(path).read_text("utf-8"))


def test_the_files_of_the_dialogues_are_the_same(run, typing):
    for language in ("en", "it"):
        typing("concede")
        run("play", f"play-{language}.jsonl", *PLAY[1:], "--rules", "scopone", "--lang", language)
        typing("1D 2C 7C 9B", "", "7S-", "y", "concede Bruno")
        run("record", f"record-{language}.jsonl", *RECORD[2:], "--lang", language)
    assert "greedy-partner and greedy-bot-2" in without_ids("play-it.jsonl")
    assert without_ids("play-it.jsonl") == without_ids("play-en.jsonl")
    assert '"conceded":true' in without_ids("record-it.jsonl")
    assert without_ids("record-it.jsonl") == without_ids("record-en.jsonl")


def test_what_was_stored_in_english_is_shown_in_italian(run, italian, breach):
    run("load", breach)
    (game,) = run("sql", "select game_id from games", "--format", "json").json
    assert f"missed-capture: {IN_ITALIAN}" in italian("show", game["game_id"]).out
    assert IN_ITALIAN in italian("stats", "mistakes", "--list").out
    assert IN_ITALIAN in italian("report", "Anna", "--full").out
    assert re.fullmatch(
        r"Annullato il caricamento in data \d\d/\d\d/\d{4} \d\d:\d\d \(breach.jsonl\): "
        r"ho tolto 1 partita\.\n",
        italian("undo").out,
    )


# Wording


def test_a_problem_keeps_its_code_and_its_columns(italian, breach):
    lines = italian("validate", breach, code=1).out.splitlines()
    assert lines[0] == f"breach.jsonl:3: errore[missed-capture]: {IN_ITALIAN}"
    assert lines[2:4] == ["  tavolo     1D 2C 7C 9B", "  lecite     7Sx7C"]
    assert lines[4].startswith("  consiglio  ")


@pytest.mark.parametrize(
    ("count", "checked", "loaded"),
    [
        (1, "1 partita: 1 valida, 0 irregolari, 0 inutilizzabili", "1 partita: 1 archiviata"),
        (2, "2 partite: 2 valide, 0 irregolari, 0 inutilizzabili", "2 partite: 2 archiviate"),
        (
            1200,
            "1.200 partite: 1.200 valide, 0 irregolari, 0 inutilizzabili",
            "1.200 partite: 1.200 archiviate",
        ),
    ],
)
def test_plurals_and_thousands(italian, count, checked, loaded):
    save("results.jsonl", *(result_only((11, 7), id=f"g{number}") for number in range(count)))
    assert italian("validate", "results.jsonl").out == f"{checked}\n"
    assert italian("load", "results.jsonl").out == f"{loaded}\n"


def test_rows_passed_over_are_counted_in_italian(italian):
    Path("club.csv").write_text("Torneo\nsquadra 1,squadra 2,punti 1,punti 2\nAnna,Bruno,11,7\n")
    assert italian("validate", "club.csv").err == "Tralascio 1 riga di titolo: club.csv:1\n"


def test_a_date_has_the_day_first(italian):
    other = result_only((11, 3), date="2026-03-07")
    save("results.jsonl", other, result_only((11, 7), date="2026-03-14"))
    italian("load", "results.jsonl")
    save("results.jsonl", other)
    assert (
        "14 marzo 2026, Anna contro Niccolò 11-7" in italian("load", "results.jsonl", code=None).err
    )


def test_a_review_has_decimal_commas_and_names_grades_and_reasons(italian, season):
    shown = italian("review", "spring-18").out
    assert "Smazzata 2, giocata 34: Scirocco, errore grave (last-capture)" in shown
    assert "motivo Perdere l'ultima presa" in shown
    assert "10Dx10S; 5C è migliore di 1,00 (esatto)" in shown
    assert re.search(r"3Cx3B; probabilità di vittoria \d+%, contro \d+% con 5C \(esatto\)", shown)
    assert not re.search(r"\d\.\d", shown)


def test_a_hint_has_decimal_commas(italian):
    shown = italian("hint", "--hand", "7D 1C 9S", "--table", "4B 3S", "--score", "9-9", *QUICK).out
    assert re.search(r"^9S +\d+,\d% +\d+,\d ± \d+,\d +[+-]\d,\d\d$", shown, re.MULTILINE)


def test_cards_take_their_articles():
    with speaking("it"):
        assert any_of(cards("1C 7S 8B")) == "un asso, un 7 o un 8"
        assert all_of(cards("1C 7S 8B")) == "gli assi, i 7 e gli 8"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('{"type":"play" "card":"7S"}', "non è JSON: manca una virgola alla colonna 16"),
        ('{"type":"play"}', 'in questa riga di giocata manca "card"'),
        ('{"type":"score","points":{"Anna":-1}}', '"points" deve essere almeno 0, non "-1"'),
        ('{"type":"score","points":{"Anna":1}}', "una riga di punteggio arriva quando"),
        ('{"type":"game","players":["Anna",""]}', '"players" deve avere almeno 1 carattere'),
    ],
)
def test_what_a_library_would_say_in_english(italian, line, expected):
    Path("slip.jsonl").write_text(text_of(opening("1D 2C 7C 9B", "3S")) + line + "\n")
    assert expected in italian("validate", "slip.jsonl", code=1).out


def test_the_systems_usual_errors(italian):
    Path("file").touch()
    ran = italian("simulate", "--bots", "random,random", "-o", "file/games.jsonl", code=2)
    assert ran.err == "errore: impossibile scrivere file/games.jsonl: Non è una cartella\n"


# The dialogues


@pytest.mark.parametrize("language", ["en", "it"])
def test_record_takes_italian_words_in_either_language(run, typing, language):
    typing(
        *("aiuto", "1D 2C 7C 9B", "", "mano 7S 3C 4C", "3C", "Annulla"),
        *("7S-", "sì", "abbandona Bruno", "esci", "never read"),
    )
    shown = run(*RECORD, "--lang", language).out
    events = [json.loads(line) for line in Path("tonight.jsonl").read_text().splitlines()]
    assert [event["type"] for event in events] == ["game", "round", "deal", "play", "result"]
    assert (events[3]["card"], events[4]["winner"]) == ("7S", "Anna")
    assert "7Sx6B+1S" in shown
    assert "never read" not in shown


@pytest.mark.parametrize("yes", ["s", "si", "Sì", "y"])
def test_play_in_italian(italian, typing, rows, yes):
    typing("consiglio", "2B", "prese", "annulla", "abbandona", "", yes)
    shown = italian(*PLAY).out
    assert "scarto atteso" in shown
    assert "prese di Anna: 2C 2B" in shown
    assert "Annullata la giocata 2Bx2C." in shown
    assert rows("select conceded from games") == [(True,)]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (PLAY, ["consiglio", "altro", "prese", "annulla", "abbandona", "esci"]),
        (RECORD, ["mano", "consiglio", "altro", "annulla", "abbandona", "esci"]),
    ],
)
def test_the_italian_help_lists_words_that_work(italian, typing, command, words):
    typing("aiuto", "esci")
    shown = italian(*command).out.split(": aiuto\n")[1].split(": esci\n")[0]
    # A line that was too long would add its second half.
    listed = [line.split()[0] for line in shown.splitlines()[:-1]]
    assert [word for word in listed if word[0] != "7" and word != "Invio"] == words
    assert all(map(command_of, words))


@pytest.mark.parametrize("language", ["en", "it"])
def test_drill_takes_italian_words_in_either_language(run, season, typing, language):
    typing("aiuto", "annulla", "salta", "esci", "never read")
    shown = run("drill", "Scirocco", "--lang", language).out
    assert shown.count("7Sx6B+1S") == 1
    assert re.search("cannot be taken back|non si può annullare", shown)
    assert re.findall(r"^Posi\w+ (\d)", shown, re.MULTILINE) == ["1", "2"]
    assert "never read" not in shown


# The sweep

SWEEP = [
    ("validate", FAULTY, TYPED, UNFINISHED),
    ("validate", SAMPLES / "presets", "--rules", "nonsense"),
    ("load", FAULTY, UNFINISHED),
    ("convert", SAMPLES / "season.jsonl", "-o", "season.csv"),
    ("template", "club.xlsx"),
    ("stats",),
    ("stats", "league"),
    ("stats", "primiera"),
    ("stats", "mistakes"),
    ("stats", "scopa"),
    ("stats", "points", "--by", "month"),
    ("stats", "players"),
    ("stats", "league", "--pairs", "--min-games", "2", "--since", "2026-01-01"),
    ("report", "Scirocco", "--full"),
    ("games", "--limit", "3"),
    ("show", "spring-18"),
    ("show", "absent"),
    ("analyze", *QUICK),
    ("review", "spring-18"),
    ("hint", UNFINISHED, *QUICK),
    ("hint", "--hand", "7D 1C 9S", "--table", "4B 3S", "--score", "9-9", *QUICK),
    ("rename", "Scirocco", "Anna"),
    ("remove", "spring-18"),
    ("undo",),
    ("rules",),
    ("explain",),
    ("explain", "wrong-score"),
]


@pytest.mark.parametrize("command", SWEEP, ids=lambda command: command[0])
def test_no_english_is_left(run, italian, season, command):
    shutil.copy("scopa.duckdb", "before.duckdb")
    ran = italian(*command, code=None)
    assert english_in(ran.out + ran.err) == []
    shutil.copy("before.duckdb", "scopa.duckdb")
    ran = run(*command, code=None)
    assert english_in(ran.out + ran.err), "the sweep is blind to this command"


def test_no_english_is_left_in_any_review(italian, season, rows):
    games = rows("select distinct game_id from decisions")
    assert games
    for (game,) in games:
        # The heading has the record's own id, event and note.
        _, moves = italian("review", game).out.split("\n\n", maxsplit=1)
        assert english_in(moves) == [], game


def test_no_english_is_left_in_any_explanation(italian):
    assert [code for code in CODES if english_in(italian("explain", code).out)] == []
