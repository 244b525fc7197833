"""Writing a site's pages, and telling them from whatever else is in its folder."""

from collections.abc import Set
from pathlib import Path

from scopa_logs.reports.pages.links import INDEX, PAGE_NAME
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.files import write_text
from scopa_logs.support.messages import tr

# A page's last line. It has the file's name, so that a copy under another name is not ours.
_STAMP_START = "<!-- scopa-logs wrote this as "
# The pages of release 0.1 have no stamp.
_UNSTAMPED_FOOTER = b"Made by scopa-logs.</footer>"


def write_page(folder: Path, name: str, page: str) -> None:
    write_text(folder / name, f"{page}\n{_stamp(name)}\n")


def refuse_foreign_index(folder: Path) -> None:
    index = folder / INDEX
    if index.is_file() and index.stat().st_size and not _is_ours(index):
        raise ScopaError(
            tr(
                "{path} was not written by scopa-logs, and is left as it is: "
                "choose another folder for the site",
                path=index,
            )
        )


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
    content = path.read_bytes()
    if _STAMP_START.encode() in content:
        return _stamp(path.name).encode() in content
    return _UNSTAMPED_FOOTER in content
