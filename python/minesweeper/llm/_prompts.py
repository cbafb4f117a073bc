"""What a model is told and asked.

The forms of the answers have no real numbers in them, so an echo of a prompt is never an answer.
"""

from typing import Any, Literal, TypeAlias

Task: TypeAlias = Literal["move", "mines", "all"]

RULES = (
    "This is Minesweeper. An open cell shows how many of the up to 8 cells around it hold a mine. "
    "Opening a mine loses, and opening every other cell wins. "
    "A cell is (row, column), counted from 0 at the top left."
)
MOVE_FORM = "End your reply with: reveal ROW COLUMN"
PLAY_A_GAME = "Play this game to its end, with one call of the reveal tool for each move.\n\n"
QUESTIONS: dict[Task, str] = {
    "move": (
        "Choose one hidden cell to open: one that is provably safe or, if there is none, "
        f"the one least likely to be a mine. {MOVE_FORM}"
    ),
    "mines": (
        "Name every hidden cell that is provably a mine, and no other. "
        "End your reply with: mines: (ROW, COLUMN), (ROW, COLUMN), ..."
    ),
    "all": (
        "Name every hidden cell that is provably safe, and every one that is provably a mine. "
        'End your reply with these two lines, and write "none" for an empty list:\n'
        "safe: (ROW, COLUMN), (ROW, COLUMN), ...\n"
        "mines: (ROW, COLUMN), (ROW, COLUMN), ..."
    ),
}


def check_task(task: Task) -> None:
    if not isinstance(task, str) or task not in QUESTIONS:
        raise ValueError(f'task must be "move", "mines" or "all", not {task!r}')


def tools() -> list[dict[str, Any]]:
    """The JSON schema of the `reveal` tool, for `apply_chat_template(..., tools=llm.tools())`.

    `ms.llm.grade` and `ms.llm.reward` take a call of this tool as an answer.
    """
    properties = {
        "row": {"type": "integer", "description": "The cell's row, from 0 at the top."},
        "col": {"type": "integer", "description": "The cell's column, from 0 at the left."},
    }
    function = {
        "name": "reveal",
        "description": "Open one hidden cell of the Minesweeper board.",
        "parameters": {"type": "object", "properties": properties, "required": list(properties)},
    }
    return [{"type": "function", "function": function}]
