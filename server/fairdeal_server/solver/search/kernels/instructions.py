"""Machine instructions for which numba has no public name. They can be called only from kernels."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic


def _count(_context: Any, _bits: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _signature, args: builder.ctpop(args[0])


def _lowest(_context: Any, _bits: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


def _highest(_context: Any, _bits: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        zeros = builder.ctlz(args[0], context.get_constant(types.boolean, True))
        return builder.sub(context.get_constant(types.int64, 63), zeros)

    return types.int64(types.int64), emit


def _prefetch(_context: Any, array: Any, _index: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        pointer, flag = ir.PointerType(ir.IntType(8)), ir.IntType(32)
        item = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        signature = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
        prefetch = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=signature)
        builder.call(prefetch, [builder.bitcast(item, pointer), flag(0), flag(3), flag(1)])  # data, to read and keep

    return types.void(array, types.int64), emit


count = cast(Callable[[int], int], intrinsic(_count))  # how many bits are set
lowest = cast(Callable[[int], int], intrinsic(_lowest))  # the number of the lowest bit that is set
highest = cast(Callable[[int], int], intrinsic(_highest))
prefetch = cast(Callable[[Any, int], None], intrinsic(_prefetch))  # starts to load `array[index]`
