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
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
import platformdirs
from llvmlite import binding

from scopa_logs.analysis import scale
from scopa_logs.analysis.kernel.bits import OPTIONS
from scopa_logs.analysis.kernel.search import search
from scopa_logs.game import cards

Search = Callable[..., tuple[int, bool]]

_SEAL = "checksum"
_config = cast(Any, numba.config)
_lock = threading.Lock()
_compiled: list[Search] = []


@cache
def _home() -> Path:
    key = hashlib.sha256(f"{sys.version}{numba.__version__}{binding.get_host_cpu_name()}".encode())
    key.update(binding.get_host_cpu_features().flatten().encode())
    constants = [Path(cards.__file__), Path(scale.__file__)]
    for source in sorted(Path(__file__).parent.glob("*.py")) + constants:
        key.update(f"{source}{source.stat().st_mtime_ns}".encode() + source.read_bytes())
    root = os.environ.get("SCOPA_LOGS_CACHE") or platformdirs.user_cache_dir("scopa-logs")
    return Path(root) / f"kernel-{key.hexdigest()[:16]}"


def _checksum(folder: Path) -> str:
    files = sorted(folder.glob("*/*.nb?"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def is_cached() -> bool:
    """Whether the kernel can be had without the wait for compiling."""
    try:
        sealed = (_home() / _SEAL).read_bytes() == _checksum(_home()).encode()
    except OSError:
        sealed = False
    return bool(_compiled) or (sealed and os.access(_home(), os.W_OK))


def compiled_search(*arguments: object) -> Search:
    """`search`, compiled for the types of these arguments."""
    if _config.DISABLE_JIT:
        return search
    if not _compiled:
        with _lock:
            if not _compiled:
                _compiled.append(_load(tuple(map(cast(Any, numba).typeof, arguments))))
    return _compiled[0]


def _load(signature: tuple[Any, ...]) -> Search:
    home = _home()
    try:
        if is_cached():
            return _compile(signature, home)
        home.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home.parent, ignore_cleanup_errors=True) as scratch:
            fresh = Path(scratch) / "kernel"
            kernel = _compile(signature, fresh)
            # Another process may get there first, with an equal result.
            with suppress(OSError):
                (fresh / _SEAL).write_text(_checksum(fresh))
                if not is_cached():
                    shutil.rmtree(home, ignore_errors=True)
                    fresh.rename(home)
            return kernel
    except (OSError, RuntimeError):
        return _compile(signature, None)


def _compile(signature: tuple[Any, ...], folder: Path | None) -> Search:
    usual, _config.CACHE_DIR = _config.CACHE_DIR, str(folder or "")
    try:
        return cast(Search, numba.njit(signature, cache=folder is not None, **OPTIONS)(search))
    finally:
        _config.CACHE_DIR = usual
