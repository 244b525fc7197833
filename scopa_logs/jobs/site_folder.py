"""A site's folder: writing a page into it, and knowing later which of its files are ours."""

import hashlib
import re
from collections.abc import Set
from pathlib import Path

from scopa_logs.jobs.outputs import Guard, output_file
from scopa_logs.reports.pages.links import INDEX, PAGE_NAME
from scopa_logs.stats.league_rules import LeagueRules, league_rules

# A page ends in a stamp with its name and checksum, so that a copy or an edited page is not ours.
# The pages of 0.2 have no checksum.
_STAMPED = re.compile(
    r"(?P<page>.*)\n<!-- scopa-logs wrote this as (?P<name>\S+)(?: (?P<checksum>\w+))? -->\s*",
    re.DOTALL,
)
# The index says how its league is kept, for a player's page that is written into the site later.
_LEAGUE_NOTE = re.compile(
    r"<!-- league of (?P<ranked>players|pairs), points (?P<points>\S+), "
    r"least games (?P<min_games>[0-9]{1,18})(, tie-breaks (?P<tie_break>\S+))? -->"
)


def write_page(folder: Path, name: str, page: str, guard: Guard) -> None:
    # No page is a record, and a site has too many to ask the archive of each.
    with output_file(folder / name, Guard(guard.tell), _is_ours) as file:
        file.write(f"{page}\n<!-- scopa-logs wrote this as {name} {_checksum(page)} -->\n".encode())


def write_index(folder: Path, page: str, league: LeagueRules, guard: Guard) -> None:
    ranked = "pairs" if league.pairs else "players"
    points = ",".join(map(str, league.points))
    note = (
        f"<!-- league of {ranked}, points {points}, least games {league.min_games}, "
        f"tie-breaks {','.join(league.tie_breaks)} -->"
    )
    write_page(folder, INDEX, f"{page}\n{note}", guard)


def league_rules_of_site(folder: Path) -> LeagueRules | None:
    """None if the folder has no index of ours. One that the club has edited is still its index."""
    try:
        text = (folder / INDEX).read_text("utf-8", errors="replace")
    except OSError:
        return None
    if note := _LEAGUE_NOTE.search(text):
        pairs = note["ranked"] == "pairs"
        return league_rules(note["points"], int(note["min_games"]), pairs, note["tie_break"])
    # An earlier release wrote no note.
    return LeagueRules() if _STAMPED.fullmatch(text) else None


def remove_stale_pages(folder: Path, current: Set[str]) -> int:
    """Delete the pages of an earlier site that are not among the `current`. Returns how many."""
    stale = [
        path
        for path in folder.iterdir()
        if path.name not in current
        and PAGE_NAME.fullmatch(path.name)
        and path.is_file()
        and not path.is_symlink()
        and _is_ours(path)
    ]
    for path in stale:
        path.unlink()
    return len(stale)


def _checksum(page: str) -> str:
    return hashlib.sha256(page.encode()).hexdigest()[:16]


def _is_ours(path: Path) -> bool:
    # As text, since git and upload programs may change the line ends.
    found = _STAMPED.fullmatch(path.read_text("utf-8", errors="replace"))
    if not found or found["name"] != path.name:
        return False
    return found["checksum"] in (None, _checksum(found["page"]))
