"""The one exception that users are meant to see, and the system's errors in their language."""

from scopa_logs.support.messages import tr, tr_noop

# The system's words for the usual faults of a file, listed so that they have a translation.
_USUAL_CAUSES = (
    tr_noop("No such file or directory"),
    tr_noop("Permission denied"),
    tr_noop("Operation not permitted"),
    tr_noop("Is a directory"),
    tr_noop("Not a directory"),
    tr_noop("File exists"),
    tr_noop("File name too long"),
    tr_noop("Read-only file system"),
    tr_noop("No space left on device"),
)


class ScopaError(Exception):
    """The job could not be done. The message says why, in words fit for the user."""


def cause_of(error: OSError) -> str:
    """
    >>> cause_of(PermissionError(13, "Permission denied"))
    'Permission denied'
    """
    cause = error.strerror or str(error)
    return tr(cause) if cause in _USUAL_CAUSES else cause
