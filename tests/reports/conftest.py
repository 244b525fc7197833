import os
import shutil
from pathlib import Path

import pytest

from scopa_logs.cli.main import main
from tests.games import save, text_of


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        assert not os.environ.get("SCOPA_LOGS_REQUIRE_BROWSER"), "chromium is not installed"
        pytest.skip("the browser tests need chromium on the PATH")
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=quiet)


@pytest.fixture
def visit(browser):
    """Opens a file at phone size. The test fails on any console error or network request."""
    page, faults = browser.new_page(viewport={"width": 390, "height": 800}), []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on(
        "request",
        lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url),
    )

    def visit(target):
        page.goto(target if str(target).startswith("file:") else Path(target).resolve().as_uri())
        return page

    yield visit
    page.close()
    assert faults == []


@pytest.fixture(scope="session")
def load_once(tmp_path_factory):
    """Gives the test an archive of these games. The same games are loaded only the first time."""
    archives = {}

    def load_once(*games):
        key = text_of(*games)
        if key not in archives:
            folder = tmp_path_factory.mktemp("loaded")
            archives[key] = folder / "games.duckdb"
            file = save(str(folder / "a.jsonl"), *games)
            assert main(["load", file, "--db", str(archives[key])]) == 0
        shutil.copy(archives[key], "scopa.duckdb")

    return load_once


@pytest.fixture(scope="session")
def season_sites(graded_season, tmp_path_factory):
    """By language, the site of the sample season with one long name. Only to be read."""
    folder = tmp_path_factory.mktemp("season-sites")
    db = ["--db", str(shutil.copy(graded_season, folder / "season.duckdb"))]
    assert main(["rename", "Scirocco", "Pierfrancesco Castelbarco-Visconti", *db]) == 0
    # The filter leaves nothing out, but adds its note.
    flags = {"en": ["--game-pages", "25"], "it": ["--game-pages", "6", "--until", "2030-01-01"]}
    for language, own_flags in flags.items():
        command = ["report", "--all", "--html", str(folder / language), "--lang", language]
        assert main([*command, *own_flags, *db]) == 0
    return {language: folder / language for language in flags}
