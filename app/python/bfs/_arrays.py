"""What differs between NumPy, CuPy and PyTorch. Results are made by the caller's own library."""

import contextlib
import importlib
import importlib.util
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = Any
"""A NumPy array, or a CuPy array or PyTorch tensor on a GPU."""

_DLPACK_CUDA = (2, 13)  # device and managed memory


class Arrays:
    """Host arrays."""

    xp: Any = np
    card: int | None = None

    def scope(self) -> contextlib.AbstractContextManager[Any]:
        """Makes the arrays' card current."""
        return contextlib.nullcontext()

    def adopt(self, array: Any) -> Array:
        return array

    def empty(self, shape: tuple[int, ...], dtype: str) -> Array:
        return self.xp.empty(shape, dtype)

    def cast(self, array: Array, dtype: str) -> Array:
        """Contiguous, and copied only if need be."""
        return self.xp.ascontiguousarray(array, dtype)

    def dtype_name(self, array: Array) -> str:
        return str(array.dtype.name)

    def to_host(self, array: Array) -> NDArray[Any]:
        return np.asarray(array)

    def lend(self, array: Array) -> Any:
        """For the bindings, which take DLPack. It must not wait for a stream."""
        return array

    def stream(self) -> tuple[Any, int]:
        """The caller's current stream, and its handle."""
        return None, 0

    def order(self, earlier: Any, later: Any) -> None:
        """Makes a GPU's stream wait for what has been queued on another."""
        later.wait_event(earlier.record())


class CupyArrays(Arrays):
    def __init__(self, card: int) -> None:
        self.xp = importlib.import_module("cupy")
        self.card = card

    def scope(self) -> Any:
        return self.xp.cuda.Device(self.card)

    def adopt(self, array: Any) -> Array:
        if hasattr(array, "__cuda_array_interface__"):
            return self.xp.asarray(array)
        return self.xp.from_dlpack(array)

    def to_host(self, array: Array) -> NDArray[Any]:
        return np.asarray(array.get())

    def lend(self, array: Array) -> Any:
        return array.__dlpack__(stream=-1)

    def stream(self) -> tuple[Any, int]:
        stream = self.xp.cuda.get_current_stream()
        return stream, stream.ptr


class TorchArrays(Arrays):
    def __init__(self, card: int) -> None:
        self.xp = importlib.import_module("torch")
        self.card = card
        self._device = self.xp.device("cuda", card)

    def adopt(self, array: Any) -> Array:
        return array.detach() if isinstance(array, self.xp.Tensor) else self.xp.from_dlpack(array)

    def empty(self, shape: tuple[int, ...], dtype: str) -> Array:
        return self.xp.empty(shape, dtype=getattr(self.xp, dtype), device=self._device)

    def cast(self, array: Array, dtype: str) -> Array:
        return array.to(getattr(self.xp, dtype)).contiguous()

    def dtype_name(self, array: Array) -> str:
        return str(array.dtype).removeprefix("torch.")

    def to_host(self, array: Array) -> NDArray[Any]:
        return np.asarray(array.cpu())

    def lend(self, array: Array) -> Any:
        return self.xp.utils.dlpack.to_dlpack(array)

    def stream(self) -> tuple[Any, int]:
        stream = self.xp.cuda.current_stream(self.card)
        return stream, stream.cuda_stream

    def order(self, earlier: Any, later: Any) -> None:
        later.wait_stream(earlier)


HOST = Arrays()


def arrays_of(value: Any) -> Arrays:
    """A GPU array of another library, such as JAX, is taken over by CuPy or else by PyTorch."""
    library = type(value).__module__.partition(".")[0]
    if library == "pyarrow" or not hasattr(value, "__dlpack_device__"):
        return HOST  # Arrow raises for strings and nulls
    kind, card = value.__dlpack_device__()
    if kind not in _DLPACK_CUDA:
        return HOST
    if "torch" in sys.modules and isinstance(value, sys.modules["torch"].Tensor):
        return TorchArrays(card)
    return CupyArrays(card) if importlib.util.find_spec("cupy") else TorchArrays(card)


def on_host(value: Any) -> Any:
    """Downloads a GPU array, and leaves anything else as it is."""
    arrays = arrays_of(value)
    if arrays is HOST:
        return value
    with arrays.scope():
        return arrays.to_host(arrays.adopt(value))
