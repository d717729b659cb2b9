"""The NetworkX backend: which calls it takes, and their functions."""

from typing import Any

from bfs._networkx import functions
from bfs._networkx.choice import can_run, should_run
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


for _name in functions.__all__:
    setattr(Backend, _name, staticmethod(getattr(functions, _name)))
