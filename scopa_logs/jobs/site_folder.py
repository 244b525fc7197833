"""Telling a site's own pages from whatever else is in its folder."""

from collections.abc import Set
from pathlib import Path

from scopa_logs.reports.pages.links import INDEX, PAGE_NAME
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

# Every page has the first, from base.html. Those of release 0.1 have only the second.
_SIGNATURES = (b'<meta name="generator" content="scopa-logs">', b"Made by scopa-logs.</footer>")


def refuse_foreign_index(folder: Path) -> None:
    index = folder / INDEX
    if index.is_file() and index.stat().st_size and not _is_signed(index):
        raise ScopaError(
            tr(
                "{path} was not written by scopa-logs, and is left as it is: "
                "choose another folder for the site",
                path=index,
            )
        )


def remove_stale_pages(folder: Path, current: Set[str]) -> int:
    """Delete the pages of an earlier site that are not among the `current`. Returns how many.

    A page must have both the name and the signature that we gave it, so a copy is safe.
    """
    stale = [
        path
        for path in folder.iterdir()
        if path.name not in current
        and PAGE_NAME.fullmatch(path.name)
        and path.is_file()
        and not path.is_symlink()
        and _is_signed(path)
    ]
    for path in stale:
        path.unlink()
    return len(stale)


def _is_signed(path: Path) -> bool:
    content = path.read_bytes()
    return any(signature in content for signature in _SIGNATURES)
