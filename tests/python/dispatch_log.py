"""A pytest plugin for NetworkX's own tests. From NetworkX's log, it counts where each call went."""

import collections
import json
import logging
import os
import pathlib

COUNTS = collections.defaultdict(collections.Counter)


class Counter(logging.Handler):
    def emit(self, record):
        if record.msg.startswith("Using backend"):
            COUNTS[record.args[1]]["dispatched"] += 1
        elif record.msg.startswith("Falling back"):
            COUNTS[record.args[1]]["fell back"] += 1
        elif "can't run" in record.msg:
            COUNTS[record.args[1]][record.args[-1].removeprefix(", because: ")] += 1
        elif "raised when calling" in record.msg or "conversion failed" in record.msg:
            COUNTS[record.args[1]]["failed"] += 1


def pytest_configure():
    logger = logging.getLogger("networkx.utils.backends")
    logger.setLevel(logging.DEBUG)
    logger.propagate = False
    logger.addHandler(Counter())


def pytest_sessionfinish():
    pathlib.Path(os.environ["DISPATCH_LOG"]).write_text(json.dumps(COUNTS))
