"""The NetworkX backend: which calls it takes, and their functions."""

import functools
from typing import Any

from bfs._networkx import functions
from bfs._networkx.choice import can_run, parameters, should_run
from bfs._networkx.converted import Converted


class Backend:
    """NetworkX looks its functions up here by name."""

    can_run = staticmethod(can_run)
    should_run = staticmethod(should_run)

    @staticmethod
    def convert_from_nx(graph: Any, **_what_to_keep: Any) -> Converted:
        return Converted(graph)

    @staticmethod
    def convert_to_nx(result: Any, **_options: Any) -> Any:
        return result.original if isinstance(result, Converted) else result


def _run(name: str, /, *args: Any, **kwargs: Any) -> Any:
    """A later NetworkX may add parameters. `can_run` has seen that the caller gave none of them."""
    known = parameters(name)
    kept = {key: value for key, value in kwargs.items() if key in known}
    return getattr(functions, name)(*args[: len(known)], **kept)


for _name in functions.__all__:
    setattr(Backend, _name, staticmethod(functools.partial(_run, _name)))
