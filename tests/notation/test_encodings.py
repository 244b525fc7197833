"""A file in one encoding reads without a flag, and a byte that does not fit is an error."""

import gzip
import io
import json
from pathlib import Path

import pytest

from scopa_logs import open_archive, read, validate
from scopa_logs.notation.input import stream
from tests.games import errors_of, result_only, text_of

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def as_jsonl(names):
    return text_of(*(result_only([11, 7], [name, "Bruno"]) for name in names))


def as_array(names):
    events = [event for name in names for event in result_only([11, 7], [name, "Bruno"])]
    return json.dumps(events, indent=1, ensure_ascii=False)


def as_shorthand(names):
    return "".join(f"Game:\nPlayers: {name}, Bruno\nResult: 11-7\n" for name in names)


def as_sheet(names):
    return "side 1;side 2;points 1;points 2\r\n" + "".join(f"{n};Bruno;11;7\r\n" for n in names)


def as_flat_log(names):
    rows = [{"side 1": name, "side 2": "Bruno", "points 1": 11, "points 2": 7} for name in names]
    return text_of(rows)


LAYOUTS = [as_jsonl, as_array, as_shorthand, as_sheet, as_flat_log]


def first_players(data, **options):
    Path("games.txt").write_bytes(data)
    return [game.players[0] for game in read("games.txt", **options) if game.status == "valid"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_encoding_needs_no_flag(layout, encoding):
    for name in ("Anna", "Niccolò", "D’Angelo", "ÉLÈNE", "Müller", "Ñoño", "Šime"):
        assert first_players(layout([name]).encode(encoding)) == [name]


@pytest.mark.parametrize("name", ["李明", "Иван", "😀"])
def test_other_scripts(name):
    for encoding in ("utf-8", "utf-16"):
        assert first_players(as_sheet([name]).encode(encoding)) == [name]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding, pack):
    text = as_shorthand(["Anna"]) + "# a long note\n" * 200_000 + as_shorthand(["Niccolò"])
    assert first_players(pack(text.encode(encoding))) == ["Anna", "Niccolò"]


def test_the_only_accent_may_be_the_last_byte():
    data = "points 1;points 2;side 2;side 1\n11;7;Bruno;Zoë".encode("cp1252")
    assert first_players(data) == ["Zoë"]


def test_the_first_accent_may_straddle_two_chunks(monkeypatch):
    data = as_shorthand(["Niccolò"]).encode()
    monkeypatch.setattr(stream, "CHUNK_BYTES", data.index(b"\xc3") + 1)
    assert first_players(data) == ["Niccolò"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_flag_overrides_what_would_be_told(layout):
    data = layout(["Niccolò"]).encode("mac-roman")
    assert first_players(data) != ["Niccolò"]
    assert first_players(data, encoding="mac-roman") == ["Niccolò"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_stray_byte_is_an_error_at_its_line_and_spoils_one_game(layout):
    data = layout(["Niccolò", "José", "Zoë"]).encode().replace("é".encode(), b"\xe9", 1)
    assert first_players(data, encoding="utf-8") == ["Niccolò", "Zoë"]
    (error,) = [
        p for p in validate("games.txt", encoding="utf-8").problems if p.severity == "error"
    ]
    assert error.line == data[: data.index(b"\xe9")].count(b"\n") + 1
    assert "--encoding" in error.message


@pytest.mark.parametrize(
    ("data", "line"),
    [
        (b"Players: A, B\n# caff\xe8\nResult: 11-7", 2),
        (b"Players: A, B\nLocalit\xe0: Bari\nResult: 11-7", 2),
        (b"Caff\xe8 Roma\nside 1,side 2,points 1,points 2\nA,B,11,7", 1),
        (b'side 1,side 2,points 1,points 2,note\nA,B,11,7,"al\ncaff\xe8"', 3),
    ],
    ids=["comment", "heading", "title row", "cell of two lines"],
)
def test_a_byte_is_checked_wherever_it_stands(data, line):
    Path("games.txt").write_bytes(data)
    verdict = validate("games.txt", encoding="utf-8")
    assert errors_of(verdict) == [(line, "bad-record")]
    assert "--encoding" in verdict.problems[0].message


def test_a_bad_byte_in_a_title_leaves_the_games_whole():
    data = b"Caff\xe8 Roma\r\n" + as_sheet(["Anna", "Zoë"]).encode()
    assert first_players(data, encoding="utf-8") == ["Anna", "Zoë"]


@pytest.mark.parametrize("mark", ["utf-8", "utf-8-sig"])
def test_in_two_encodings_the_misread_name_is_an_error(mark):
    data = as_sheet(["Anna", "Niccolò"]).encode(mark) + b"Jos\xe9;Bruno;11;7\r\n"
    assert first_players(data) == ["Anna", "José"]
    assert errors_of(validate("games.txt")) == [(3, "bad-record")]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
@pytest.mark.parametrize("name", ["Niccolò", "Mosè", "Noè Calì", "José", "Cantù", "Nicolà", "Nuño"])
def test_a_name_that_shows_a_wrong_encoding_is_an_error_at_its_line(layout, encoding, name):
    data = layout(["Anna", name]).encode(encoding)
    assert first_players(data) == ["Anna"]
    error = validate("games.txt").problems[0]
    assert "--encoding" in error.message
    # A game's line is that of its header, which may span a few.
    assert 0 <= data[: data.index(name.encode(encoding))].count(b"\n") + 1 - error.line <= 3
    assert first_players(data, encoding=encoding) == ["Anna", name]


def test_a_sheet_that_was_misread_and_saved_again():
    data = as_sheet(["Anna", "NiccolÃ²", "Anna★"]).encode()
    assert first_players(data) == ["Anna", "Anna★"]
    assert first_players(as_jsonl(["NiccolÃ²"]).encode()) == ["NiccolÃ²"]


@pytest.mark.parametrize("title", ["", "À\r\n", "\x1b[1mCoppa\x07\r\n", "Coppa\0\r\n"])
def test_control_characters_do_not_hide_the_encoding(title):
    text = title + as_sheet(["Niccolò", *(f"Player {number}" for number in range(30))]) + "\x1a"
    for encoding in ("utf-8", "cp1252"):
        assert first_players(text.encode(encoding))[0] == "Niccolò"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_the_byte_order_of_a_file_that_is_mostly_digits(encoding):
    names = [str(number) for number in range(7_000_000, 7_000_040)]
    assert first_players(as_sheet(names).encode(encoding)) == names


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("title", ["1ª giornata", "Søren", "x" + "Кубок" * 300, "李" * 200])
def test_a_title_that_another_encoding_could_read(title, encoding):
    assert first_players(f"{title}\r\n{as_sheet(['Niccolò'])}".encode(encoding)) == ["Niccolò"]


def test_half_a_character_in_utf_16():
    others = [f"Player {number}" for number in range(60)]
    data = as_shorthand([*others, "A\ud800", "Zoë"]).encode("utf-16", "surrogatepass")
    assert first_players(data, encoding="utf-16") == [*others, "Zoë"]
    assert "--encoding" in validate("games.txt").problems[0].hint
    assert errors_of(validate("games.txt", encoding="utf-16")) == [(182, "bad-record")]


def test_a_wrong_name_is_refused(run):
    Path("games.scopa").write_bytes(as_shorthand(["Anna"]).encode("utf-16-le"))
    for name in ("klingon", "hex", ""):
        assert "unknown encoding" in run("validate", "games.scopa", "--encoding", name, code=2).err
    assert "--encoding" in run("validate", "games.scopa", "--encoding", "utf-16", code=2).out


def test_the_flag_reaches_every_way_in(run, rows):
    Path("a.csv").write_bytes(as_sheet(["Jiří"]).encode("cp1250"))
    assert "Jiří" in run("convert", "a.csv", "--encoding", "cp1250").out
    assert "Jiří" in run("games", "--from", "a.csv", "--encoding", "cp1250").out
    run("load", "a.csv")
    # The file is unchanged, but must be read again.
    assert "--replace" in run("load", "a.csv", "--encoding", "cp1250", code=1).err
    open_archive().load("a.csv", encoding="cp1250", conflicts="replace")
    assert rows("select player from seats order by seat") == [("Jiří",), ("Bruno",)]


def test_record_keeps_a_file_in_its_one_encoding(run, monkeypatch):
    Path("t.jsonl").write_bytes(as_jsonl(["Niccolò"]).encode("cp1252"))
    monkeypatch.setattr("sys.stdin", io.StringIO("concede Bruno\n\n"))
    run("record", "t.jsonl", "--players", "Zoë,Bruno")
    assert [game.winners for game in read("t.jsonl")] == [("Niccolò",), ("Zoë",)]
