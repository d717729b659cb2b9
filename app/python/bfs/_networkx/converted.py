from typing import Any


class Converted:
    """Earlier releases left this in the cache of a NetworkX graph, and so in its pickles."""

    original: Any

    def __reduce__(self) -> tuple[Any, ...]:
        return type(None), ()
