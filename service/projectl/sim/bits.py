"""Processor instructions that Numba has no name for. Only compiled code can call them."""

from typing import TYPE_CHECKING, Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array
from numpy.typing import NDArray

OVERRUN = 32
_INDEX = ir.IntType(16)

if TYPE_CHECKING:

    def lowest_bit(bits: int) -> int: ...
    def highest_bit(bits: int) -> int: ...
    def bit_count(bits: int) -> int: ...
    def scratch(size: int) -> NDArray[np.int64]: ...
    def append_bits(out: NDArray[np.int16], count: int, first: int, bits: int, width: int) -> int: ...

else:

    @intrinsic
    def lowest_bit(context: Any, bits: Any) -> Any:
        """The index of the lowest set bit, or 64 for none."""
        return types.int64(types.int64), lambda _, builder, __, args: builder.cttz(args[0], ir.IntType(1)(0))

    @intrinsic
    def highest_bit(context: Any, bits: Any) -> Any:
        """The index of the highest set bit, or -1 for none."""

        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return builder.sub(ir.IntType(64)(63), builder.ctlz(args[0], ir.IntType(1)(0)))

        return types.int64(types.int64), generate

    @intrinsic
    def bit_count(context: Any, bits: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])

    @intrinsic(prefer_literal=True)
    def scratch(context: Any, size: Any) -> Any:
        """An uninitialised int64 array of a constant size, on the stack. It is gone when the caller returns."""
        if not isinstance(size, types.IntegerLiteral):
            return None
        kind = types.Array(types.int64, 1, "C")

        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            array, word = context.make_array(kind)(context, builder), context.get_constant(types.intp, 8)
            data = cgutils.alloca_once(builder, ir.IntType(64), size=size.literal_value)
            length = context.get_constant(types.intp, size.literal_value)
            populate_array(array, data=data, shape=[length], strides=[word], itemsize=word, meminfo=None)
            return array._getvalue()

        return kind(size), generate

    @intrinsic(prefer_literal=True)
    def append_bits(context: Any, out: Any, count: Any, first: Any, bits: Any, width: Any) -> Any:
        """Write `first + n` from `out[count]` on, for each bit n below the constant `width`, and give the new count.

        A loop over the bits would end where the processor cannot predict, which costs more than all the rest. This
        writes whole vectors instead, so `out` must have OVERRUN entries to spare.
        """
        if out != types.Array(types.int16, 1, "C") or not isinstance(width, types.IntegerLiteral):
            return None

        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            data, end = context.make_array(out)(context, builder, args[0]).data, args[1]
            has_compress = "+avx512vbmi2" in context.codegen().magic_tuple()[2]
            lanes, indices_of = (OVERRUN, _compress) if has_compress else (8, _look_up)
            for start in range(0, width.literal_value, lanes):
                chunk = builder.trunc(builder.lshr(args[3], args[3].type(start)), ir.IntType(lanes))
                offset = builder.trunc(builder.add(args[2], args[2].type(start)), _INDEX)
                indices = builder.add(indices_of(builder, chunk), _repeated(builder, offset, lanes))
                builder.store(indices, builder.bitcast(builder.gep(data, [end]), indices.type.as_pointer()), align=2)
                end = builder.add(end, builder.zext(builder.ctpop(chunk), end.type))
            return end

        return types.int64(out, types.int64, types.int64, types.int64, width), generate


def _compress(builder: Any, chunk: Any) -> Any:
    """The numbers of the set bits of 32, by an instruction of AVX-512."""
    vector, flags = ir.VectorType(_INDEX, 32), ir.VectorType(ir.IntType(1), 32)
    signature = ir.FunctionType(vector, [vector, vector, flags])
    compress = cgutils.get_or_insert_function(builder.module, signature, "llvm.x86.avx512.mask.compress.v32i16")
    numbers = vector(list(range(32)))
    return builder.call(compress, [numbers, numbers, builder.bitcast(chunk, flags)])


def _look_up(builder: Any, chunk: Any) -> Any:
    """The numbers of the set bits of 8, from a table."""
    rows = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable").astype(np.int16)
    table = cgutils.global_constant(builder.module, "set_bits", cgutils.make_bytearray(rows.tobytes()))
    start = builder.bitcast(table, ir.VectorType(_INDEX, 8).as_pointer())
    return builder.load(builder.gep(start, [builder.zext(chunk, ir.IntType(64))]), align=1)


def _repeated(builder: Any, value: Any, lanes: int) -> Any:
    vector = builder.insert_element(ir.VectorType(value.type, lanes)(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), lanes)(None))
