"""Writing a site's pages, and telling them from whatever else is in its folder."""

from collections.abc import Set
from pathlib import Path

from scopa_logs.jobs.outputs import Guard, output_file
from scopa_logs.reports.pages.links import PAGE_NAME

# A page's last line. It has the file's name, so that a copy under another name is not ours.
_STAMP_START = "<!-- scopa-logs wrote this as "


def write_page(folder: Path, name: str, page: str, guard: Guard) -> None:
    # No page is a record, and a site has too many to ask the archive of each.
    with output_file(folder / name, Guard(guard.tell), _is_ours) as file:
        file.write(f"{page}\n{_stamp(name)}\n".encode())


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


def _stamp(name: str) -> str:
    return f"{_STAMP_START}{name} -->"


def _is_ours(path: Path) -> bool:
    return _stamp(path.name).encode() in path.read_bytes()
