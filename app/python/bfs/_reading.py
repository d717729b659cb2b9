"""Graph files."""

import math
import os
import warnings

import numpy as np

from bfs import _core
from bfs._building import Built
from bfs._calls import Progress, call
from bfs._columns import id_column
from bfs._graph import Graph
from bfs._ids import Ids, NamedIds, RangeIds, SortedIds
from bfs._options import Place, chosen

_HEADERS = {None: _core.Header.auto, True: _core.Header.present, False: _core.Header.absent}


class ReadWarning(UserWarning):
    """A file may have been misread. An option that it names, like --columns, is a keyword here."""


def _ids_of(file: _core.GraphFile) -> Ids:
    ids = file.ids()
    if isinstance(ids, range):
        return RangeIds(len(ids), ids.start)
    if file.has_names:
        return NamedIds(ids)
    return SortedIds(ids if isinstance(ids, np.ndarray) else id_column(map(int, ids), "ids"))


def read(
    path: str | os.PathLike[str],
    *,
    undirected: bool = False,
    format: str = "auto",
    header: bool | None = None,
    columns: tuple[str | int, str | int] | None = None,
    delimiter: str | None = None,
    member: str | None = None,
    device: str = "auto",
    threads: int = 0,
    gpu_memory: float | None = None,
    progress: Progress = False,
) -> Graph:
    """Reads any file that the `bfs` command reads.

    Args:
        path: It may be compressed, or an archive.
        undirected: Make every arc go both ways.
        format: "edges", "mtx", "dimacs", "metis" or "sg".
        header: Whether an edge list's first row is a heading.
        columns: An edge list's two columns, by heading or by position from 1.
        delimiter: One mark; " " is any run of blanks.
        member: Which file of an archive is the graph.
        device: As for `Graph`.
        threads: As for `Graph`.
        gpu_memory: As for `Graph`.
        progress: Gets the bytes read, and the file's size.
    """
    place = Place.of(device, threads, gpu_memory)
    options = _core.ReadOptions()
    options.undirected = bool(undirected)
    options.format = chosen(_core.Format, format, "format")
    options.member = member or ""
    if header not in _HEADERS or type(header) is int:
        raise _core.InputError(f"header must be True, False or None, not {header!r}")
    options.header = _HEADERS[header]
    if columns is not None:
        if isinstance(columns, str) or len(columns) != 2 or 0 in columns:
            raise _core.InputError(f"columns must be two headings or positions from 1: {columns!r}")
        options.from_column, options.to_column = map(str, columns)
    if delimiter is not None:
        if len(delimiter.encode()) != 1 or delimiter in '0123456789"\r\n\0':
            raise _core.InputError(f"delimiter must be one mark, not {delimiter!r}")
        options.delimiter = delimiter
    if path != "-":
        os.stat(path)  # for Python's own FileNotFoundError

    def load(job: _core.Job) -> tuple[_core.GraphFile, Ids]:
        file = _core.read(os.fsencode(path), options, job)
        return file, _ids_of(file)

    file, ids = call(load, math.inf, progress)
    for warning in file.warnings:
        warnings.warn(f"{os.fspath(path)}: {warning}", ReadWarning, stacklevel=2)
    origin = f", from {os.fspath(path)}" + (f"/{file.member}" if file.member else "")
    if file.columns[0] != 0:
        origin += ", columns {} and {}".format(*file.columns)
    return Graph._of(Built(file.graph, ids), place, origin)
