"""Compiling the kernels with Numba, or loading them from its cache."""

from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic, overload, register_jitable

from hottopic.cluster.peaks import kernels

for helper in kernels.HELPERS:
    register_jitable(forceinline=True)(helper)


@cache
def compile_kernel(kernel: Callable[..., Any]) -> Callable[..., Any]:
    compiled: Callable[..., Any] = njit(cache=True, nogil=True)(kernel)
    return compiled


@overload(kernels.prefetch)
def _compile_prefetch(array: Any, place: Any) -> Any:
    """Numba has no prefetch of its own. It takes a third off the search for neighbours on a large day."""

    def prefetch(array: Any, place: Any) -> None:
        _call_llvm_prefetch(array.ctypes.data + place * array.itemsize)  # type: ignore[call-arg]

    return prefetch


@intrinsic
def _call_llvm_prefetch(typing_context: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, integer = ir.IntType(8).as_pointer(), ir.IntType(32)
        function_type = ir.FunctionType(ir.VoidType(), [pointer, integer, integer, integer])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], function_type)
        for_reading, into_nearest_cache, as_data = integer(0), integer(3), integer(1)
        place = builder.inttoptr(arguments[0], pointer)
        builder.call(function, [place, for_reading, into_nearest_cache, as_data])

    return types.void(types.intp), generate
