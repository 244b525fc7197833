"""Rows of floats that compiled code keeps in the processor's vector registers.

In plain Python a vector is a numpy array. Compiled, it is an LLVM vector, on which `+` and `*` work
lane by lane and round alike. numba's own loops over arrays are several times slower for the net.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numpy.typing import NDArray

Vector = NDArray[np.float32]
# Its rows are vectors.
Matrix = NDArray[np.float32]

# The two lengths that a vector may have. LLVM is slow with any but a power of two.
WIDE = 64
NARROW = 32


def wide_row(matrix: Matrix, index: int) -> Vector:
    return np.array(matrix[index])


def narrow_row(matrix: Matrix, index: int) -> Vector:
    return np.array(matrix[index])


def set_row(matrix: Matrix, index: int, vector: Vector) -> None:
    matrix[index] = vector


def rectified(vector: Vector) -> Vector:
    """With 0 in place of each negative number."""
    return np.maximum(vector, np.float32(0))


def total(vector: Vector) -> float:
    """The sum, by adding the two halves until one number is left."""
    while len(vector) > 1:
        half = len(vector) // 2
        vector = vector[:half] + vector[half:]
    return float(vector[0])


# The rest tells numba how to compile those. Its interface for that has no types, hence each Any.
_numba: Any = extending
_llvm_helpers: Any = cgutils
_FLOAT_SIZE = 4


class _VectorType(types.Type):
    def __init__(self, length: int) -> None:
        self.length = length
        self.llvm_type = ir.VectorType(ir.FloatType(), length)
        types.Type.__init__(self, name=f"Vector{length}")


_numba.register_model(_VectorType)(
    lambda manager, vector: _numba.models.PrimitiveModel(manager, vector, vector.llvm_type)
)


def _compile_as(
    function: Callable[..., object],
    arguments: tuple[object, ...],
    result_type: Callable[..., object],
    emit: Callable[..., ir.Value],
) -> None:
    """With arguments of these classes of type, a call becomes the code that `emit` builds."""
    _numba.type_callable(function)(lambda _context: result_type)
    _numba.lower_builtin(function, *arguments)(emit)


def _row_address(context: Any, builder: Any, signature: Any, values: Any, vector: Any) -> Any:
    matrix = context.make_array(signature.args[0])(context, builder, values[0])
    index = context.cast(builder, values[1], signature.args[1], types.int64)
    first = builder.gep(matrix.data, [builder.mul(index, index.type(vector.length))])
    return builder.bitcast(first, vector.llvm_type.as_pointer())


def _emit_row(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address = _row_address(context, builder, signature, values, signature.return_type)
    return builder.load(address, align=_FLOAT_SIZE)


def _emit_set_row(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address = _row_address(context, builder, signature, values, signature.args[2])
    builder.store(values[2], address, align=_FLOAT_SIZE)
    return context.get_dummy_value()


def _emit_rectified(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    vector = values[0]
    zeros = ir.Constant(vector.type, None)
    return builder.select(builder.fcmp_ordered(">", vector, zeros), vector, zeros)


def _lanes(builder: Any, vector: Any, places: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(ir.IntType(32), len(places)), places)
    return builder.shuffle_vector(vector, vector, mask)


def _emit_total(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    vector = values[0]
    while vector.type.count > 1:
        half = vector.type.count // 2
        lower = _lanes(builder, vector, list(range(half)))
        upper = _lanes(builder, vector, list(range(half, 2 * half)))
        vector = builder.fadd(lower, upper)
    return builder.fpext(builder.extract_element(vector, ir.IntType(32)(0)), ir.DoubleType())


def _emit_sum(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    return builder.fadd(*values)


def _emit_product(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    vector, factor = values
    if factor.type != vector.type:
        in_first_lane = builder.insert_element(vector, factor, ir.IntType(32)(0))
        factor = _lanes(builder, in_first_lane, [0] * vector.type.count)
    return builder.fmul(vector, factor)


def _type_of_operation(left: object, right: object) -> object:
    """None leaves the operator on other types to numba."""
    return left if isinstance(left, _VectorType) and right in (left, types.float32) else None


_ROW = (types.Array, types.Integer)
_compile_as(wide_row, _ROW, lambda matrix, index: _VectorType(WIDE), _emit_row)
_compile_as(narrow_row, _ROW, lambda matrix, index: _VectorType(NARROW), _emit_row)
_compile_as(set_row, (*_ROW, _VectorType), lambda matrix, index, vector: types.none, _emit_set_row)
_compile_as(rectified, (_VectorType,), lambda vector: vector, _emit_rectified)
_compile_as(total, (_VectorType,), lambda vector: types.float64, _emit_total)
_compile_as(operator.add, (_VectorType, _VectorType), _type_of_operation, _emit_sum)
_compile_as(operator.mul, (_VectorType, types.Any), _type_of_operation, _emit_product)
