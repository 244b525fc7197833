"""Compiling, bit counting and random numbers. All of it also runs as plain Python."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import config, njit, types
from numba.extending import intrinsic
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Function = TypeVar("Function", bound=Callable[..., Any])

# Nothing in the kernel allocates, so numba's costly reference counting is switched off.
OPTIONS: dict[str, Any] = {"_nrt": False, "nogil": True, "error_model": "numpy"}


def jit(function: Function) -> Function:
    return cast(Function, njit(**OPTIONS)(function))


def inlined(function: Function) -> Function:
    return cast(Function, njit(forceinline=True, **OPTIONS)(function))


def count(cards: int) -> int:
    return int(cards).bit_count()


def lowest(cards: int) -> int:
    """The index of the lowest bit."""
    return int(cards & -cards).bit_length() - 1


def highest(cards: int) -> int:
    """The index of the highest bit."""
    return int(cards).bit_length() - 1


def _instruction(emit: Callable[[Any, Any], Any]) -> Any:
    def typed(_context: Any, _cards: Any) -> Any:
        return types.int64(types.int64), lambda _c, builder, _s, args: emit(builder, args[0])

    return cast(Any, intrinsic)(typed)


if not cast(Any, config).DISABLE_JIT:
    from llvmlite import ir

    _NEVER_ZERO = ir.Constant(ir.IntType(1), 1)
    count = _instruction(lambda build, bits: build.ctpop(bits))
    lowest = _instruction(lambda build, bits: build.cttz(bits, _NEVER_ZERO))
    highest = _instruction(
        lambda build, bits: build.sub(bits.type(63), build.ctlz(bits, _NEVER_ZERO))
    )


@inlined
def scramble(state: int) -> int:
    """A well-mixed 32-bit hash. No product passes 63 bits, so Python computes the same."""
    state &= 0xFFFFFFFF
    state = ((state ^ (state >> 16)) * 0x21F0AAAD) & 0xFFFFFFFF
    state = ((state ^ (state >> 15)) * 0x735A2D97) & 0xFFFFFFFF
    return state ^ (state >> 15)


@inlined
def below(dice: Ints, bound: int) -> int:
    """A random number under `bound`. `dice` holds the generator's state."""
    dice[0] += 0x9E3779B9
    return (scramble(dice[0]) * bound) >> 32
