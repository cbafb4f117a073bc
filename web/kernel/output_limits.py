"""Keeps a cell that prints without end from freezing the page, in the lessons' kernel.

What piles up in a cell's output is cut off at a limit. What replaces itself, as the frames of an
animation or a widget's state do, is only slowed to a pace that the page can draw.
"""

import sys
import time
from typing import Any

from IPython.core.getipython import get_ipython
from pyodide_kernel.comm import Comm
from pyodide_kernel.display import LiteDisplayPublisher, LiteStream

# A message's cost is a rough guess at the seconds that the page takes to show it.
MESSAGE_COST = 0.001
PICTURE_COST = 0.02
COST_OF_A_LETTER = 1e-5
COST_OF_A_BYTE = 1e-6
# A cell's output may cost this much: nearly 2,000 short lines, or about 100 small boards.
# jupyter-lite.json lets a cell show more pictures than that, so that the notice is not folded away.
LIMIT = 4.0
# Python may run this far ahead of the page before it waits.
LEAD = 2.0
LONGEST_WRITE = 100_000
CUT_OFF = "\n[The rest of this cell's output is left out. If the cell never ends, press Stop.]\n"

_write, _send = LiteStream.write, Comm.publish_msg
_publish, _clear = LiteDisplayPublisher.publish, LiteDisplayPublisher.clear_output


class Budget:
    def __init__(self) -> None:
        self._drawn_at = 0.0
        self.renew()

    def renew(self) -> None:
        self._spent, self._is_cut_off = 0.0, False

    def allows(self, cost: float) -> bool:
        """Whether the cell's output has room. The first refusal tells the pupil."""
        if self._spent < LIMIT:
            self._spent += cost
            self.pace(cost)
            return True
        if not self._is_cut_off:
            self._is_cut_off = True
            _write(sys.stderr, CUT_OFF)
        return False

    def pace(self, cost: float) -> None:
        now = time.monotonic()
        self._drawn_at = max(self._drawn_at, now) + min(cost, LEAD)
        if self._drawn_at > now + LEAD:
            time.sleep(self._drawn_at - now - LEAD)


_budget = Budget()


def write(stream: LiteStream, text: str) -> None:
    for start in range(0, len(text), LONGEST_WRITE):
        part = text[start : start + LONGEST_WRITE]
        if not _budget.allows(MESSAGE_COST + COST_OF_A_LETTER * len(part)):
            return
        _write(stream, part)


def publish(publisher: LiteDisplayPublisher, data: Any, *more: Any, **options: Any) -> None:
    cost = PICTURE_COST + COST_OF_A_BYTE * len(str(data))
    if options.get("update"):
        _budget.pace(cost)
    elif not _budget.allows(cost):
        return
    _publish(publisher, data, *more, **options)


def clear_output(publisher: LiteDisplayPublisher, wait: bool = False) -> None:
    _budget.pace(PICTURE_COST)
    _budget.renew()
    _clear(publisher, wait)


def publish_msg(comm: Comm, kind: str, data: Any = None, *more: Any, **options: Any) -> None:
    _budget.pace(MESSAGE_COST + COST_OF_A_BYTE * len(str(data)))
    _send(comm, kind, data, *more, **options)


def install() -> None:
    LiteStream.write, Comm.publish_msg = write, publish_msg
    LiteDisplayPublisher.publish, LiteDisplayPublisher.clear_output = publish, clear_output
    get_ipython().events.register("pre_execute", _budget.renew)
