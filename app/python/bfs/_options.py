"""Checks of keyword arguments."""

import enum
import operator
import os
import re
import sys
import warnings
from typing import NamedTuple, TypeVar

from bfs._core import Device, InputError

NO_LIMIT = 0xFFFF_FFFF
_FIRST_PROCESS = os.getpid()

Choice = TypeVar("Choice", bound=enum.Enum)


def checked_count(value: int, what: str, most: int = NO_LIMIT) -> int:
    try:
        count = operator.index(value)
    except TypeError:
        raise TypeError(f"{what} must be an integer, not {value!r}") from None
    if not 0 <= count <= most:
        raise InputError(f"{what} must be from 0 to {most}, not {count}")
    return count


def depth_limit(max_depth: int | None) -> int:
    return NO_LIMIT if max_depth is None else checked_count(max_depth, "max_depth")


def chosen(choices: type[Choice], name: str, what: str) -> Choice:
    if name not in choices.__members__:
        raise InputError(f"{what} must be one of {', '.join(choices.__members__)}, not {name!r}")
    return choices[name]


class Place(NamedTuple):
    """Where to search."""

    device: Device
    card: int
    threads: int
    gpu_memory: int = 0

    @staticmethod
    def of(device: str, threads: int = 0, gpu_memory: float | None = None) -> "Place":
        match = re.fullmatch(r"(auto|cpu|gpu)|gpu:(\d{1,4})", str(device))
        if match is None:
            raise InputError(f"device must be auto, cpu, gpu or such as gpu:1, not {device!r}")
        threads = checked_count(threads, "threads", 4096)
        if gpu_memory is not None and not 1 <= gpu_memory < 2**63:
            raise InputError(f"gpu_memory must be a number of bytes, not {gpu_memory!r}")
        return Place(Device[match[1] or "gpu"], int(match[2] or 0), threads, int(gpu_memory or 0))

    def here(self) -> "Place":
        """CUDA does not survive a fork, so in a forked process `auto` is the CPU."""
        is_forked = os.getpid() != _FIRST_PROCESS
        return (
            self._replace(device=Device.cpu) if is_forked and self.device == Device.auto else self
        )


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """At the line that called into the package."""
    frame, level = sys._getframe(), 1
    while frame.f_back is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def warn_of_fallback(reason: str) -> None:
    if reason:
        warn(f"bfs is using the CPU: {reason}", RuntimeWarning)
