"""Ctrl-C, put off until an import that is under way has ended.

Commands import their libraries late, and a compiled one cannot be interrupted as it starts: duckdb
aborts the process, and pydantic swallows the interrupt.
"""

import signal
import sys
from types import FrameType

_IMPORT_MACHINERY = "<frozen importlib._bootstrap>"


def keep_out_of_imports() -> None:
    # A process that was started to ignore Ctrl-C goes on doing so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)


def _interrupt(_signal_number: int, frame: FrameType | None) -> None:
    sys.unraisablehook = _unless_half_built
    importing = _outermost_import(frame)
    if importing is None:
        raise KeyboardInterrupt

    def raise_once_imported(current: FrameType, event: str, _value: object) -> None:
        if current is importing and event == "return":
            raise KeyboardInterrupt

    # Python calls this at each return, and drops it once it has raised.
    sys.setprofile(raise_once_imported)


def _unless_half_built(unraisable: "sys.UnraisableHookArgs") -> None:
    """Ctrl-C may stop a constructor, as in the compiler. Its finalizer then lacks an attribute."""
    if unraisable.exc_type is not AttributeError:
        sys.__unraisablehook__(unraisable)


def _outermost_import(frame: FrameType | None) -> FrameType | None:
    outermost = None
    while frame:
        if frame.f_code.co_filename == _IMPORT_MACHINERY:
            outermost = frame
        frame = frame.f_back
    return outermost
