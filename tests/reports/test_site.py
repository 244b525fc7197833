"""The club's site: its index, its folder, and what a member is shown."""

import re
import shutil
from pathlib import Path

import pytest

from scopa_logs.jobs import site
from tests.english import english_in
from tests.games import result_only, save, simulated
from tests.reports.clubs import NAMES, evenings, table_of


@pytest.fixture
def club(load_once):
    load_once(*evenings(NAMES))


def expected_rows(run, *flags):
    rows = run("stats", "league", *flags, "--format", "json").json
    return [[str(value) for value in row.values()] for row in rows]


def without_plus(rows):
    return [[cell.removeprefix("+") for cell in row] for row in rows]


def test_the_index_opens_with_the_league_and_ratings_come_later(club, run, visit):
    run("report", "--all", "--html", "site")
    page = visit("site/index.html")
    assert page.locator(".filtered").count() == 0
    assert without_plus(table_of(page, "#league")) == expected_rows(run)
    for place, event in enumerate(("Coppa", "Lega"), 1):
        panel = f"#events .event:nth-child({place})"
        assert page.text_content(f"{panel} h3") == event
        assert without_plus(table_of(page, panel)) == expected_rows(run, "--event", event)
    assert "23 January 2026" in page.text_content("#evening h2")
    assert page.locator("#evening li").count() == 7
    tops = [
        page.locator(f"#{name}").bounding_box()["y"] for name in ("league", "events", "ratings")
    ]
    assert tops == sorted(tops)


def test_the_site_takes_the_options_of_the_league(club, run, visit):
    flags = ("--points", "2,1,0", "--pairs", "--min-games", "2")
    run("report", "--all", "--html", "site", *flags)
    rows = without_plus(table_of(visit("site/index.html"), "#league"))
    assert rows and rows == expected_rows(run, *flags)
    assert "add --all and --html" in run("report", NAMES[0], "--pairs", code=2).err


def test_a_filtered_site_says_so(club, run, visit):
    run("report", "--all", "--html", "site", "--event", "lega", "--since", "2026-01-10")
    for path in Path("site").iterdir():
        note = visit(path).text_content(".filtered")
        assert '"Lega"' in note and "from 10 January 2026" in note
    assert visit("site/index.html").text_content("h1") == "League table: Lega"


def test_writing_again_removes_our_stale_pages_and_nothing_else(run):
    games = [simulated("rounds=1", ["Ada", "Ugo"], seed, id=f"g{seed}") for seed in (1, 2)]
    run("load", save("a.jsonl", *games))
    run("report", "--all", "--html", "site")
    (ugo,), (g1,) = (Path("site").glob(name) for name in ("player-ugo-*", "game-g1-*"))
    theirs = ["logo.png", "rules.html", "player-ugo-0123456789ab.html"]
    for name in theirs:
        Path("site", name).write_text("the club's own")
    other_names = (f"{ugo.stem} copy.html", "final.html", ugo.name.replace("ugo", "ugo-2025"))
    copies = [shutil.copy(ugo, f"site/{name}") for name in other_names]

    run("rename", "Ugo", "Zeno")
    run("remove", "g1")
    assert "Removed 2 pages" in run("report", "--all", "--html", "site", "--lang", "en").err
    run("report", "--all", "--html", "fresh")
    kept = {path.name for path in Path("fresh").iterdir()}
    kept |= {*theirs, *(Path(copy).name for copy in copies)}
    assert {path.name for path in Path("site").iterdir()} == kept
    assert not {ugo.name, g1.name} & kept


def test_a_clubs_own_index_is_set_aside(run):
    run("load", save("a.jsonl", result_only([11, 3])))
    Path("www").mkdir()
    Path("www/index.html").write_text("<h1>Our club</h1>")
    assert "kept as www/index.html.bak" in run("report", "--all", "--html", "www").err
    run("report", "--all", "--html", "www")
    assert [path.read_text() for path in Path("www").glob("*.bak")] == ["<h1>Our club</h1>"]


def test_an_edited_page_is_kept_whether_or_not_it_is_written_again(run):
    run("load", save("a.jsonl", result_only([11, 3], ["Ada", "Ugo"])))
    run("report", "--all", "--html", "www")
    (ada,), (ugo,) = (Path("www").glob(name) for name in ("player-ada-*", "player-ugo-*"))
    for page in (Path("www/index.html"), ugo):
        page.write_bytes(page.read_bytes().replace(b"</body>", b"Dinner on Friday</body>"))
    # Other line ends are no edit.
    ada.write_bytes(ada.read_bytes().replace(b"\n", b"\r\n"))
    run("rename", "Ugo", "Zeno")
    run("report", "--all", "--html", "www")
    edited = {path.name for path in Path("www").iterdir() if b"Dinner" in path.read_bytes()}
    assert edited == {"index.html.bak", ugo.name}
    assert [path.name for path in Path("www").glob("*.bak")] == ["index.html.bak"]


def test_a_page_without_a_checksum_is_known_by_its_name(run):
    run("load", save("a.jsonl", result_only([11, 3])))
    Path("www").mkdir()
    Path("www/index.html").write_text("<p>\n<!-- scopa-logs wrote this as index.html -->\n")
    run("report", "--all", "--html", "www")
    assert not list(Path("www").glob("*.bak"))


def test_members_see_no_hash_ids(run, rows, visit):
    games = [simulated("rounds=4", seed=seed, id=None, date="2026-01-09") for seed in range(4)]
    run("load", save("a.jsonl", *games, result_only([11, 3])))
    run("analyze", "--effort", "quick")
    run("report", "--all", "--html", "site")
    texts = [visit(path).inner_text("body") for path in Path("site").iterdir()]
    assert any("What to work on" in text and "9 January 2026, round" in text for text in texts)
    for (game_id,) in rows("select game_id from games"):
        assert re.fullmatch("[0-9a-f]{8,}", game_id)
        assert not any(game_id in text for text in texts)


def test_every_chart_has_a_key_and_every_dot_a_band(season_sites, visit):
    for player in ("ostro", "grecale"):
        page = visit(next(season_sites["en"].glob(f"player-{player}-*")))
        keys = page.locator(".chart + .key").all_text_contents()
        assert len(keys) == page.locator(".chart").count() == 5
        assert all("95% confidence" in key for key in keys)
        # One unbroken outline, with a corner above and one below each dot.
        outline = page.locator("#points_lost .band").get_attribute("points")
        assert len(outline.split()) == 2 * page.locator("#points_lost .dot").count() > 0


def test_no_english_is_left_on_a_page(season_sites, visit):
    for path in season_sites["it"].iterdir():
        page = visit(path)
        assert page.get_attribute("html", "lang") == "it"
        # The sample games' events and notes are their own text.
        text = re.sub("Generated.*", "", page.inner_text("body"))
        assert english_in(text) == [], path


def test_workers_write_the_same_pages(season_sites, run, monkeypatch):
    # That site has too few pages for a worker.
    alone = season_sites["it"]
    shutil.copy(alone.with_name("season.duckdb"), "scopa.duckdb")
    monkeypatch.setattr(site, "_PAGES_FOR_A_WORKER", 1)
    flags = ("--game-pages", 6, "--lang", "it", "--until", "2030-01-01")
    run("report", "--all", "--html", "shared", "--jobs", 2, *flags)

    def pages(folder):
        return {path.name: path.read_text("utf-8") for path in Path(folder).iterdir()}

    assert pages("shared") == pages(alone)
