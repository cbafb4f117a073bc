"""Drops a model's reasoning, which is known by the shape of its tags."""

import re

_THINKING = "think|thought|reason"
_TOPIC = rf"{_THINKING}|analysis|scratch|reflect|monologue|inner|deliberat|思考"
_NAME = r"[\w|/:\\\u2581\uff5c-]{0,24}"
_LEFT, _RIGHT = "<«〈《【⟦⟨◀◁", ">»〉》】⟧⟩▶▷"

# Each of these follows an opening bracket. Most tags are a name that speaks of thinking, such as
# <think>, ◁/think▷ or <|end_of_thought|>.
_TAG = (
    rf"(?<=[{_LEFT}])(?={_NAME}?(?P<topic>{_TOPIC}))"
    rf"(?P<name>{_NAME})(?: \w+=[^<>\n]{{1,60}})? ?[{_RIGHT}]"
)
# Square brackets and braces also hold headings, such as [Analysis], so they count for fewer names.
_SQUARE_TAG = (
    r"(?<=[\[{])(?<!\w\{)"
    rf"(?P<square>(?:/|(?:begin|start|end)[ _](?:of[ _])?)?(?:{_THINKING})\w{{0,12}})[\]}}]"
)
# Other models name a channel after a special token, and end it with the next such token.
_CHANNEL = rf"\|?(?:channel|unused\d+)\|?>(?P<channel>{_TOPIC})"
_CHANNEL_END = r"(?P<channel_end>channel\|>|unused\d+>|\|channel\|>(?:final|commentary))"
_MARK = re.compile(rf"[{_LEFT}\[{{](?:{_TAG}|{_SQUARE_TAG}|{_CHANNEL}|{_CHANNEL_END})")
_CLOSING_NAME = re.compile(r"[/\\]|(?<![a-z])(?:end|stop|close|suffix)")

_FENCED = re.compile(rf"(?s)```(?:{_THINKING})\w*\n.*?(?:(```)|\Z)")
# Where special tokens are dropped, the names of the channels are left, run into the text.
_BARE_CHANNEL = re.compile(r"analysis[^\s:]")
_BARE_CHANNEL_END = re.compile("assistant(?:final|commentary)")
_FIRST_TAG = re.compile(r"\s*<(?!tool|start_of|answer)([a-z_]{4,24})>")


def without_reasoning(reply: str) -> str:
    """What a reply says aloud, in lower case. Reasoning that never ends leaves nothing."""
    if not isinstance(reply, str):
        raise TypeError(f"a reply must be a str, not {type(reply).__name__}")
    *thoughts, text = _BARE_CHANNEL_END.split(reply)
    if not thoughts and _BARE_CHANNEL.match(text):
        return ""
    text = text.lower()
    if "```" in text:
        text = _FENCED.sub(lambda fence: "\n" if fence[1] else "<think>", text)
    if text.isascii() and "<" not in text and "[" not in text and "{" not in text:
        return text.rstrip()
    text = _outside_tags(text)
    # A tag of any name that opens the reply and is never closed shows that it was cut off.
    first = _FIRST_TAG.match(text)
    return "" if first and f"</{first[1]}>" not in text else text.rstrip()


def _outside_tags(text: str) -> str:
    spoken: list[str] = []
    open_topics: list[str] = []
    resumes = 0
    for mark in _MARK.finditer(text):
        is_end = mark["channel_end"] or _CLOSING_NAME.search(mark["name"] or mark["square"] or "")
        if not is_end:
            if not open_topics:
                spoken.append(text[resumes : mark.start()])
            # A model may mention its own tag while it thinks, which opens nothing new.
            if (topic := mark["topic"] or mark["channel"] or "think") not in open_topics:
                open_topics.append(topic)
        elif open_topics:
            open_topics.pop()
        else:
            # Many chat templates open the reasoning themselves, so all before this end was thought.
            spoken.clear()
        resumes = mark.end()
    return "" if open_topics else "\n".join([*spoken, text[resumes:]])
