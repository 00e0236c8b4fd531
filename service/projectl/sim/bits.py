"""Processor instructions that Numba has no name for. Only compiled code can call them."""

from typing import TYPE_CHECKING, Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array
from numpy.typing import NDArray

if TYPE_CHECKING:

    def lowest_bit(bits: int) -> int: ...
    def highest_bit(bits: int) -> int: ...
    def bit_count(bits: int) -> int: ...
    def scratch(size: int) -> NDArray[np.int64]: ...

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
