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

_DLPACK_CUDA = 2
_DLPACK_MANAGED = 13
_PER_THREAD_STREAM = 2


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

    def from_host(self, array: NDArray[Any]) -> Array:
        with self.scope():
            return self.xp.asarray(array)

    def lend(self, array: Array) -> Any:
        """For the bindings, which take DLPack. It must not wait for a stream."""
        return array

    def stream(self) -> int:
        """The handle of the caller's current stream."""
        return 0

    def wait(self) -> None:
        """Until the current stream's work is done."""

    def mark(self) -> Any:
        """Stands for the work that has been queued on the current stream."""

    def follow(self, mark: Any) -> None:
        """Makes the current stream wait for that work, from any thread."""


class CupyArrays(Arrays):
    def __init__(self, card: int | None) -> None:
        self.xp = importlib.import_module("cupy")
        self.card = self.xp.cuda.runtime.getDevice() if card is None else card

    def scope(self) -> Any:
        return self.xp.cuda.Device(self.card)

    def adopt(self, array: Any) -> Array:
        # DLPack waits for the work that makes the array. The other interface may not.
        if isinstance(array, self.xp.ndarray) or not hasattr(array, "__dlpack_device__"):
            return self.xp.asarray(array)
        return self.xp.from_dlpack(array)

    def to_host(self, array: Array) -> NDArray[Any]:
        return np.asarray(array.get())

    def lend(self, array: Array) -> Any:
        return array.__dlpack__(stream=-1)

    def stream(self) -> int:
        return int(self.xp.cuda.get_current_stream().ptr)

    def wait(self) -> None:
        self.xp.cuda.get_current_stream().synchronize()

    def mark(self) -> Any:
        # That one handle names another stream in each thread, so only an event can stand for it.
        stream = self.xp.cuda.get_current_stream()
        return stream.record() if stream.ptr == _PER_THREAD_STREAM else stream

    def follow(self, mark: Any) -> None:
        stream = self.xp.cuda.get_current_stream()
        if isinstance(mark, self.xp.cuda.Event):
            stream.wait_event(mark)
        elif mark.ptr != stream.ptr:
            stream.wait_event(mark.record())


class TorchArrays(Arrays):
    def __init__(self, card: int | None) -> None:
        self.xp = importlib.import_module("torch")
        self.card = self.xp.cuda.current_device() if card is None else card
        self._device = self.xp.device("cuda", self.card)

    def adopt(self, array: Any) -> Array:
        if isinstance(array, self.xp.Tensor):
            return array.detach()
        if _dlpack_device(array)[0] == _DLPACK_CUDA:
            return self.xp.from_dlpack(array)
        return self.xp.as_tensor(array, device=self._device)

    def empty(self, shape: tuple[int, ...], dtype: str) -> Array:
        return self.xp.empty(shape, dtype=getattr(self.xp, dtype), device=self._device)

    def cast(self, array: Array, dtype: str) -> Array:
        return array.to(getattr(self.xp, dtype)).contiguous()

    def dtype_name(self, array: Array) -> str:
        return str(array.dtype).removeprefix("torch.")

    def to_host(self, array: Array) -> NDArray[Any]:
        return np.asarray(array.cpu())

    def from_host(self, array: NDArray[Any]) -> Array:
        return self.xp.as_tensor(array, device=self._device)

    def lend(self, array: Array) -> Any:
        return self.xp.utils.dlpack.to_dlpack(array)

    def stream(self) -> int:
        return int(self.mark().cuda_stream)

    def wait(self) -> None:
        self.mark().synchronize()

    def mark(self) -> Any:
        return self.xp.cuda.current_stream(self.card)

    def follow(self, mark: Any) -> None:
        if mark.cuda_stream != self.stream():
            self.mark().wait_stream(mark)


HOST = Arrays()


def _dlpack_device(value: Any) -> tuple[int | None, int | None]:
    is_arrow = type(value).__module__.startswith("pyarrow")  # which raises for strings and nulls
    if is_arrow or not hasattr(value, "__dlpack_device__"):
        return None, None
    kind, card = value.__dlpack_device__()
    return kind, card


def arrays_of(value: Any) -> Arrays:
    """A GPU array of another library, such as JAX, is taken over by CuPy or else by PyTorch."""
    kind, card = _dlpack_device(value)
    if kind == _DLPACK_MANAGED or (kind is None and hasattr(value, "__cuda_array_interface__")):
        card = None  # it names none, so the current one serves
    elif kind != _DLPACK_CUDA:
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
