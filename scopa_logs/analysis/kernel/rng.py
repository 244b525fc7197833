"""Random numbers that are the same on every machine, compiled or not.

A generator is an array of one integer, its seed, to which each draw adds a constant. The number
drawn is a hash of that integer.
"""

from scopa_logs.analysis.kernel.jit import Ints, inlined

_BITS = 32
_MASK = (1 << _BITS) - 1
# 2**32 divided by the golden ratio.
_STEP = 0x9E3779B9
# Odd, and small enough that no product passes 63 bits, so that Python computes the same.
_FIRST_MULTIPLIER = 0x21F0AAAD
_SECOND_MULTIPLIER = 0x735A2D97


@inlined
def _random_bits(rng: Ints) -> int:
    rng[0] += _STEP
    bits = int(rng[0]) & _MASK
    bits = ((bits ^ (bits >> 16)) * _FIRST_MULTIPLIER) & _MASK
    bits = ((bits ^ (bits >> 15)) * _SECOND_MULTIPLIER) & _MASK
    return bits ^ (bits >> 15)


@inlined
def random_below(rng: Ints, bound: int) -> int:
    """A whole number from 0 to `bound - 1`."""
    return (_random_bits(rng) * bound) >> _BITS


@inlined
def random_fraction(rng: Ints) -> float:
    """A number from 0 up to 1."""
    return _random_bits(rng) / (1 << _BITS)
