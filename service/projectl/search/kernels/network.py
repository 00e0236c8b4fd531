"""The network: the sum of a row for each fact, and two small layers. It uses integers, so all machines agree."""

from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic
from numpy.typing import NDArray

from ...sim import inline
from .endgame import POINT
from .features import Rows

Numbers = NDArray[Any]

WIDTH, SECOND_WIDTH = 256, 32
ACTIVATION_ONE, WEIGHT_ONE = 512, 1024
"""What stands for 1.0 in the first layer and in the activations, and in the weights of the later layers."""


@inline
def output(sums: Numbers, second: Numbers, third: Numbers, activations: Numbers) -> int:
    """The value, in `POINT`s, for the first layer's sums. `activations` is int32 space for the second layer."""
    _second_layer(sums, second, activations)
    total = third[SECOND_WIDTH] * ACTIVATION_ONE
    for unit in range(SECOND_WIDTH):
        total += max(activations[unit] + second[WIDTH, unit] * ACTIVATION_ONE, 0) // WEIGHT_ONE * third[unit]
    return int(total * POINT // (ACTIVATION_ONE * WEIGHT_ONE))


# Written as loops, these two would store their sums after each row. As LLVM vectors, the sums stay in registers.
if TYPE_CHECKING:

    def add_rows(start: Numbers, first: Numbers, rows: Rows, count: int, sums: Numbers) -> None: ...
    def _second_layer(sums: Numbers, second: Numbers, activations: Numbers) -> None: ...

else:

    @intrinsic
    def add_rows(context: Any, start: Any, first: Any, rows: Any, count: Any, sums: Any) -> Any:
        """`sums[:] = start + first[rows[:count]].sum(axis=0)`"""

        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            start, first, rows, _, sums = _data(context, builder, signature, args)
            vectors = ir.VectorType(ir.IntType(16), WIDTH).as_pointer()
            total = cgutils.alloca_once_value(builder, builder.load(builder.bitcast(start, vectors), align=2))
            with cgutils.for_range(builder, args[3]) as loop:
                row = builder.gep(builder.bitcast(first, vectors), [builder.load(builder.gep(rows, [loop.index]))])
                builder.store(builder.add(builder.load(total), builder.load(row, align=2)), total)
            builder.store(builder.load(total), builder.bitcast(sums, vectors), align=2)

        return types.void(start, first, rows, types.int64, sums), generate

    @intrinsic
    def _second_layer(context: Any, sums: Any, second: Any, activations: Any) -> Any:
        """`activations[:] = maximum(sums, 0) @ second[:WIDTH]`. It visits only the sums that are above 0."""

        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            sums, second, activations = _data(context, builder, signature, args)
            word, lane = ir.IntType(64), ir.IntType(32)
            vector, block = ir.VectorType(lane, SECOND_WIDTH), ir.VectorType(ir.IntType(16), 64)
            total = cgutils.alloca_once_value(builder, vector(None))
            for first in range(0, WIDTH, 64):
                inputs = builder.load(builder.bitcast(builder.gep(sums, [word(first)]), block.as_pointer()), align=2)
                active = builder.bitcast(builder.icmp_signed(">", inputs, block(None)), word)
                left = cgutils.alloca_once_value(builder, active)
                with cgutils.for_range(builder, builder.ctpop(active)):
                    bits = builder.load(left)
                    builder.store(builder.and_(bits, builder.sub(bits, word(1))), left)
                    unit = builder.add(builder.cttz(bits, ir.IntType(1)(1)), word(first))
                    value = builder.sext(builder.load(builder.gep(sums, [unit])), lane)
                    in_one_lane = builder.insert_element(vector(None), value, lane(0))
                    in_all_lanes = builder.shuffle_vector(in_one_lane, vector(None), vector([0] * SECOND_WIDTH))
                    row = builder.load(builder.gep(builder.bitcast(second, vector.as_pointer()), [unit]), align=4)
                    builder.store(builder.add(builder.load(total), builder.mul(row, in_all_lanes)), total)
            builder.store(builder.load(total), builder.bitcast(activations, vector.as_pointer()), align=4)

        return types.void(sums, second, activations), generate

    def _data(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
        """The address of each argument that is an array."""
        return [
            context.make_array(kind)(context, builder, value).data if isinstance(kind, types.Array) else None
            for kind, value in zip(signature.args, args, strict=True)
        ]
