"""A graph's searchers: made on first use, kept, and shared safely between threads."""

import ctypes
import os
import threading
import weakref
from collections.abc import Callable
from typing import Any, TypeVar

from bfs import _core
from bfs._arrays import HOST, Array, Arrays
from bfs._calls import Progress, call
from bfs._options import Place, warn_of_fallback

Result = TypeVar("Result")

_FORKED = (
    "CUDA cannot be used in a process that was forked after it started; "
    "start workers with the 'spawn' method, or use device='cpu'"
)


class Engines:
    def __init__(self, rows: _core.Graph | _core.DeviceGraph, arrays: Arrays, place: Place) -> None:
        self.rows = rows
        self.arrays = arrays
        self.place = place
        self._size = rows.node_count + rows.arc_count
        self._is_lost = False
        self._downloaded: _core.Graph | None = None
        self._reset()
        _ALL.add(self)

    def _reset(self) -> None:
        self._search_lock = threading.Lock()
        self._first: _core.Searcher | None = None  # on the CPU, where each thread gets a fork
        self._idle: list[_core.Searcher] = []
        self._on_device: _core.DeviceSearcher | None = None
        self._last_search: Any = None
        self._batch_lock = threading.Lock()
        self._searches_on_gpu = False
        self._batch: _core.Batch | None = None

    def forget_parent(self) -> None:
        """After a fork the searchers may be half-way through a call, or on a GPU that is gone."""
        held = (self.rows, self._first, self._idle, self._on_device, self._batch, self._last_search)
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(held))  # freeing them could call CUDA
        self._is_lost |= isinstance(self.rows, _core.DeviceGraph) or (
            self.place.device == _core.Device.gpu and self._batch is not None
        )
        self._reset()

    def require_usable(self) -> None:
        if self._is_lost:
            raise _core.GpuUnavailable(_FORKED)

    def host_rows(self) -> _core.Graph:
        """Those of a graph that was built on a GPU are downloaded once."""
        if isinstance(self.rows, _core.Graph):
            return self.rows
        self.require_usable()
        if self._downloaded is None:
            self._downloaded = self.rows.download()
        return self._downloaded

    def search(self, sources: list[int], max_depth: int, target: int) -> Array:
        """Each node's parent and depth, in a new array."""
        self.require_usable()
        rows, arrays = self.rows, self.arrays
        if isinstance(rows, _core.Graph):
            return self._search_from_host(sources, max_depth, target)
        with arrays.scope(), self._search_lock:
            visits = arrays.empty((rows.node_count, 2), "int32")
            stream = arrays.stream()
            if self._on_device is None:
                self._on_device = _core.DeviceSearcher(rows, stream)
            if self._last_search is not None:  # the searches share their working memory
                arrays.follow(self._last_search)
            self._on_device.search(sources, max_depth, target, arrays.lend(visits), stream)
            self._last_search = arrays.mark()
        return visits

    def _resident(self) -> _core.Batch:
        """It holds the one upload that all queries share. The caller has the batch lock."""
        if self._batch is None:
            self._batch = _core.Batch(self.rows, *self.place.here())
        return self._batch

    def _search_from_host(self, sources: list[int], max_depth: int, target: int) -> Array:
        visits = self.arrays.empty((self.rows.node_count, 2), "int32")

        def search(_job: _core.Job) -> str:
            fallback_reason = ""
            with self._search_lock:
                if self._first is None:
                    with self._batch_lock:
                        searcher = self._resident().searcher()
                        self._searches_on_gpu = searcher.device == _core.Device.gpu
                        if self._searches_on_gpu:
                            searcher.search(sources, max_depth, target, visits)
                            del searcher  # the next call may need its memory
                            return ""
                    self._first, fallback_reason = searcher, searcher.fallback_reason
                    self._idle.append(searcher)
                searcher = self._idle.pop() if self._idle else self._first.fork()
            try:
                searcher.search(sources, max_depth, target, visits)
            finally:
                self._idle.append(searcher)
            return fallback_reason

        warn_of_fallback(call(search, 0 if self._searches_on_gpu else self._size))
        return visits

    def batch(
        self, work: Callable[[_core.Batch, _core.Job], Result], searches: int, progress: Progress
    ) -> Result:
        """Each of these calls takes the whole device, so they take turns."""
        self.require_usable()

        def run(job: _core.Job) -> tuple[Result, str]:
            with self._batch_lock:
                batch = self._resident()
                return work(batch, job), batch.fallback_reason

        result, fallback_reason = call(run, searches * self._size, progress)
        warn_of_fallback(fallback_reason)
        return result

    def distance_matrix(self, sources: Array, max_depth: int, progress: Progress) -> Array:
        self.require_usable()
        arrays = self.arrays
        with arrays.scope():
            matrix = arrays.empty((len(sources), self.rows.node_count), "int32")
            lent = arrays.lend(matrix)
            arrays.wait()  # its memory may have had another use, on a stream of this thread alone
        self.batch(
            lambda batch, job: batch.distance_matrix(job, sources, lent, max_depth),
            len(sources),
            progress,
        )
        return matrix

    def distance_columns(
        self, sources: Array, targets: Array, max_depth: int, progress: Progress
    ) -> Array:
        """On the host."""
        matrix = HOST.empty((len(sources), len(targets)), "int32")
        self.batch(
            lambda batch, job: batch.distance_columns(job, sources, targets, matrix, max_depth),
            len(sources),
            progress,
        )
        return matrix


_ALL: "weakref.WeakSet[Engines]" = weakref.WeakSet()


def _after_fork() -> None:
    for engines in list(_ALL):
        engines.forget_parent()


os.register_at_fork(after_in_child=_after_fork)
