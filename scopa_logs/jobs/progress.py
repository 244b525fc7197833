"""How a job tells its caller how far it has come."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

# Is told of each amount of work that has been done.
Advance = Callable[[int], None]
# Is told the whole amount, once the job knows it, and is entered while the work lasts.
Progress = Callable[[int], AbstractContextManager[Advance]]


@contextmanager
def no_progress(total: int) -> Iterator[Advance]:
    yield lambda done: None
