"""Puts the move of a JSON object or a tool call into words."""

import json
from typing import Any

from .markup import UNREADABLE_BOX, boxed
from .words import KINDS

_VERB_KEYS = ("action", "name", "tool", "move", "type")
# The fields that may hold the move. Any other, such as "why", is never looked into.
_WRAPPER_KEYS = (
    *("final_answer", "answer", "move", "action", "cell", "position"),
    *("tool_calls", "tool_call", "function", "arguments", "args", "parameters", "input"),
)


def json_move(value: Any, verbs: tuple[str, ...] = ()) -> str | None:
    """A box with the move, or None if there is none. `verbs` come from the objects around it."""
    if isinstance(value, str) and value.lstrip().startswith("{"):
        value = json.loads(value)
    if isinstance(value, list) and len(value) == 1:
        [value] = value
    if not isinstance(value, dict):
        return boxed(" ".join([*verbs, str(value)]))
    verb_keys = [key for key in _VERB_KEYS if _is_verb(key, value.get(key))]
    verbs = tuple({*verbs, *(value[key].removeprefix("functions.") for key in verb_keys)})
    if len(verbs) > 1 or _speaks_against(value):
        return UNREADABLE_BOX
    if "row" in value:
        return json_move(f"row {value['row']}, col {value.get('col', value.get('column'))}", verbs)
    for key in _WRAPPER_KEYS:
        if key in value and key not in verb_keys:
            return json_move(value[key], verbs) or UNREADABLE_BOX
    return UNREADABLE_BOX if verbs else None


def _is_verb(key: str, field: object) -> bool:
    """Whether a field says what is done to the cell. A "type" may also say "function"."""
    if not isinstance(field, str):
        return False
    return field in KINDS if key == "type" else field.removeprefix("functions.").isidentifier()


def _speaks_against(value: dict[str, Any]) -> bool:
    """Whether an object calls its cell a mine, or gives it a value as it would an open cell."""
    return (
        value.get("safe") == 0
        or any(value.get(key) == 1 for key in ("mine", "is_mine"))
        or isinstance(value.get("value"), int)
        or any(field in ("mine", "unsafe") for field in value.values())
    )
