"""Compiling the kernel once, and keeping it where a fault costs only time.

numba's own cache misses changes in other files and crashes on damaged ones. So the folder
is named after every source, sealed with a checksum, and put in place whole.
"""

import hashlib
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import cast

import numba
import platformdirs
from llvmlite import binding

from scopa_logs.analysis import scale
from scopa_logs.analysis.kernel.jit import OPTIONS, Floats, Records, settings
from scopa_logs.analysis.kernel.nets.players import Players
from scopa_logs.analysis.kernel.task import Task, Workspace
from scopa_logs.game import awards, cards, rules

_Search = Callable[[Task, Players, Workspace, Floats, Records], bool]
# numba's types of the arguments.
_Signature = tuple[object, ...]

# The modules outside the kernel whose constants are compiled into it.
_CONSTANTS_FROM = (awards, cards, rules, scale)
_CHECKSUM_FILE = "checksum"
_lock = threading.Lock()
_compiled: dict[_Search, _Search] = {}
# Each is called just before a wait for compiling.
before_compiling: set[Callable[[], None]] = set()


def run(
    search: _Search,
    task: Task,
    players: Players,
    workspace: Workspace,
    outcomes: Floats,
    results: Records,
) -> bool:
    """Call `search`, compiled. The first call loads it from the cache, or else waits for it."""
    arguments = (task, players, workspace, outcomes, results)
    if settings.DISABLE_JIT:
        return search(*arguments)
    with _lock:
        if search not in _compiled:
            _compiled[search] = _load_or_compile(search, tuple(map(numba.typeof, arguments)))
    return _compiled[search](*arguments)


def _is_cached(folder: Path) -> bool:
    try:
        intact = (folder / _CHECKSUM_FILE).read_bytes() == _checksum(folder).encode()
    except OSError:
        return False
    # numba reads no cache that it cannot write to.
    return intact and os.access(folder, os.W_OK)


def _cache_folder(search: _Search) -> Path:
    key = hashlib.sha256(f"{sys.version}{numba.__version__}{binding.get_host_cpu_name()}".encode())
    key.update(binding.get_host_cpu_features().flatten().encode())
    key.update(search.__name__.encode())
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    sources += [Path(str(module.__file__)) for module in _CONSTANTS_FROM]
    for source in sources:
        key.update(f"{source}{source.stat().st_mtime_ns}".encode() + source.read_bytes())
    root = os.environ.get("SCOPA_LOGS_CACHE") or platformdirs.user_cache_dir("scopa-logs")
    return Path(root) / f"kernel-{key.hexdigest()[:16]}"


def _checksum(folder: Path) -> str:
    """Of numba's index (`.nbi`) and code (`.nbc`)."""
    files = sorted(folder.glob("*/*.nb?"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _load_or_compile(search: _Search, signature: _Signature) -> _Search:
    folder = _cache_folder(search)
    try:
        if _is_cached(folder):
            return _compile(search, signature, folder)
        for announce in before_compiling:
            announce()
        return _compile_into_cache(search, signature, folder)
    except (OSError, RuntimeError):
        return _compile(search, signature, folder=None)


def _compile_into_cache(search: _Search, signature: _Signature, folder: Path) -> _Search:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
        fresh = Path(scratch) / "kernel"
        compiled = _compile(search, signature, fresh)
        # Another process may get there first, with an equal result.
        with suppress(OSError):
            (fresh / _CHECKSUM_FILE).write_text(_checksum(fresh))
            if not _is_cached(folder):
                shutil.rmtree(folder, ignore_errors=True)
                fresh.rename(folder)
        return compiled


def _compile(search: _Search, signature: _Signature, folder: Path | None) -> _Search:
    """Have numba compile `search` with `folder` as its cache, or load it if it is there."""
    usual_folder = settings.CACHE_DIR
    settings.CACHE_DIR = str(folder or "")
    try:
        return cast(_Search, numba.njit(signature, cache=folder is not None, **OPTIONS)(search))
    finally:
        settings.CACHE_DIR = usual_folder
