"""Compiling the kernels with Numba, or loading them from its cache. Importing this takes half a second."""

from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import ir
from numba import njit, types
from numba.core.cgutils import get_or_insert_function, int32_t, voidptr_t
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
    def prefetch(array: Any, place: Any) -> None:
        _call_llvm_prefetch(array.ctypes.data + place * array.itemsize)  # type: ignore[call-arg]

    return prefetch


@intrinsic
def _call_llvm_prefetch(typing_context: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        function_type = ir.FunctionType(ir.VoidType(), [voidptr_t, int32_t, int32_t, int32_t])
        function = get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        for_reading, into_nearest_cache, as_data = int32_t(0), int32_t(3), int32_t(1)
        builder.call(
            function, [builder.inttoptr(arguments[0], voidptr_t), for_reading, into_nearest_cache, as_data]
        )

    return types.void(types.intp), generate
