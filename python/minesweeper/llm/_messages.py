"""Chat messages as the text of one reply."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

Completion: TypeAlias = str | Sequence[Mapping[str, Any]]


def reply_text(completion: Completion) -> str:
    """What the assistant said in its last message, or since it last called a tool."""
    if isinstance(completion, str):
        return completion
    if not isinstance(completion, Sequence) or not all(isinstance(m, Mapping) for m in completion):
        raise TypeError("a reply must be a str or a list of chat messages")
    messages: Sequence[Any] = completion
    spoken = [message for message in messages if message.get("role", "assistant") == "assistant"]
    callers = [index for index, message in enumerate(spoken) if message.get("tool_calls")]
    lines = []
    for message in spoken[max(callers, default=-1) :]:
        lines.append(_content_text(message.get("content") or ""))
        lines.extend(map(_call_text, message.get("tool_calls") or ()))
    return "\n".join(lines)


def _content_text(content: str | Sequence[str | Mapping[str, Any]]) -> str:
    """Each text part begins a new line, unless a space shows that it goes on with a sentence."""
    pieces = [""]
    for part in [content] if isinstance(content, str) else content:
        if not isinstance(part, str):
            part = part["text"] if part.get("type") in ("text", "output_text") else ""
        goes_on = (part[:1] == " " or pieces[-1][-1:] == " ") and pieces[-1].rstrip()[-1:] != "."
        pieces.append(part if goes_on or len(pieces) == 1 else f"\n{part}")
    return "".join(pieces)


def _call_text(call: Mapping[str, Any]) -> str:
    function = call.get("function", call)
    arguments = function.get("arguments")
    # OpenAI's clients keep the arguments as JSON text, and transformers as a dict.
    if isinstance(arguments, str):
        try:
            arguments = json.loads(arguments)
        except (ValueError, RecursionError):
            arguments = None
    return json.dumps({"name": function.get("name"), "arguments": arguments}, default=str)
