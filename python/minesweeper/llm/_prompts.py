"""What a model is told and asked.

No form of an answer is shown with real numbers, which an echo of the prompt would pass off as one.
"""

from typing import Literal, TypeAlias

Task: TypeAlias = Literal["move", "mines"]

RULES = (
    "This is Minesweeper. An open cell shows how many of the up to 8 cells around it hold a mine. "
    "Opening a mine loses, and opening every other cell wins. "
    "A cell is (row, column), counted from 0 at the top left."
)
MOVE_FORM = "End your reply with: reveal ROW COLUMN"
QUESTIONS: dict[Task, str] = {
    "move": (
        "Choose one hidden cell to open: one that is provably safe or, if there is none, "
        f"the one least likely to be a mine. {MOVE_FORM}"
    ),
    "mines": (
        "Name every hidden cell that is provably a mine, and no other. "
        "End your reply with: mines: (ROW, COLUMN), (ROW, COLUMN), ..."
    ),
}


def check_task(task: Task) -> None:
    if not isinstance(task, str) or task not in QUESTIONS:
        raise ValueError(f'task must be "move" or "mines", not {task!r}')
