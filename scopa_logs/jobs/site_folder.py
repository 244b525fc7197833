"""Writing a site's pages, and telling them from whatever else is in its folder."""

import hashlib
import re
from collections.abc import Set
from pathlib import Path

from scopa_logs.jobs.outputs import Guard, output_file
from scopa_logs.reports.pages.links import PAGE_NAME

# A page ends in a stamp with its name and checksum, so that a copy or an edited page is not ours.
# The pages of 0.2 have no checksum.
_STAMPED = re.compile(
    r"(?P<page>.*)\n<!-- scopa-logs wrote this as (?P<name>\S+)(?: (?P<checksum>\w+))? -->\s*",
    re.DOTALL,
)


def write_page(folder: Path, name: str, page: str, guard: Guard) -> None:
    # No page is a record, and a site has too many to ask the archive of each.
    with output_file(folder / name, Guard(guard.tell), _is_ours) as file:
        file.write(f"{page}\n<!-- scopa-logs wrote this as {name} {_checksum(page)} -->\n".encode())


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
