"""Whether the words that lead up to an answer assert it, or deny, suppose or ask it."""

import re

from .words import any_of, either

NEGATION = r"(?:n't|\b(?:not|cannot|never|no|non|neither|nor))(?!\w)"
_ILL = any_of(
    r"""mines?, mined, bombs?, risk\w*, guess\w*, danger\w*, doubt, lose, explode, luck, harm,
    contradict\w*, conflicts?, violat\w+, matter, needed, required, hesitat\w+, touch, affect"""
)
_BETWEEN = r"(?!reveal|open|click|sure|think|safe|right|correct)[\w'-]+ "
# These negations speak for a move, as in "it cannot be a mine" or "no cell is provably safe".
HARMLESS_NEGATION = either(
    rf"{NEGATION} (?:{_BETWEEN}){{0,4}}?{_ILL}(?!(?: \w+)? (?:and|or|by|to) (?:reveal|$))",
    r"\bno (?:other|more|further|better|safer)\b",
    r"\bno (?:\w+ ){0,2}(?:cell|move|square)s?\b(?! at)",
)
SUPPOSING = any_of(
    """if, unless, whether, suppose, supposing, assume, assuming, imagine, hypothetically, maybe,
    perhaps, possibly, might, otherwise, alternatively, in case, say (?:i|we|you), let's say,
    for example, for instance, so far, tentative, tentatively"""
)


def sentence_before(text: str, index: int) -> str:
    """The part of a sentence that comes before `index`."""
    line = text[text.rfind("\n", 0, index) + 1 : index]
    return re.split(r"[.!?] ", line)[-1]


# An answer inside a sentence.

# A conclusion is free of what went before it in the sentence.
_CONCLUSION = re.compile(r"; |(?<!doing )(?<!if )\b(?:so|thus|therefore|hence|but)\b(?! far)")
# A clause ends at a comma, but a supposition reaches past it, as does "I won't, in any case,".
_CLAUSE_END = re.compile(r", |[:-] (?=i\b|we\b|let)|\binstead\b(?! of)|\bmy (?:mistake|error)\b")
_REACHES_PAST_COMMA = either(SUPPOSING, r"(?:\b(?:do|will|would|should|must|can) ?not|n't|never),")
_NOT_MEANT = either(
    # The move is denied. The "no" of "no - reveal 3 4" is about something earlier.
    rf"(?!no ?[:-]){NEGATION}",
    any_of(
        """avoid, avoiding, refuse, instead of, rather than, unsafe, wrong, incorrect, bad, worst,
        mistake, risky, dangerous, lose, losing, fatal, doubt, against, unable"""
    ),
    r"^\W*mines?\W*$",
    # It is one of several, or an example.
    any_of(
        """could, may, either, another, (?<!best )(?<!only )(?<!safest )option, candidate, backup,
        fallback, alternative, second(?! thought), (?<!only )possible, possibility, consider,
        considering, tempting, tempted, example, format, like(?! to), such as, would think"""
    ),
    r"\bor\W*$",
    # It belongs to another time.
    any_of(
        """when, once, before, until, after (?:i|we|you), was, were, said, wrote, thought(?! ?:),
        earlier, previous, previously, initial, initially, original, originally, old, draft, idea,
        at first, first (?:answer|guess|try|attempt|instinct), almost, nearly"""
    ),
    # It is only spoken of, as in "that reveal (3, 4) idea".
    r"^\W*(?:this|that|a) $",
    # It is asked.
    any_of("(?:should|shall|can|do) (?:i|we), is it, why, what about, how about"),
)

_ADVERBS = r"(?:(?:\w+ly|now|just|then|also|first|next|still|rather|therefore) ){0,2}"
# Too many words can belittle an infinitive ("foolish to") to list, so the other sort is listed.
_INFINITIVE = re.compile(rf"\bto {_ADVERBS}$")
_MEANT_INFINITIVE = re.compile(
    any_of(
        """safe, safest, best, better, fine, okay, right, correct, free, ready, time, going, choose,
        chose, decide, decided, opt, want, like, need, have, intend, plan, prefer, proceed, is, be,
        me, us, you, cell, square, tile, one, move, answer, switch, switching, it"""
    )
    + rf" to {_ADVERBS}$"
)
# In "that will reveal (3, 4)", a click does the revealing, and not the player.
_MODAL = re.compile(rf"(?:\b(?:will|would|should|can|must)|'ll|'d) {_ADVERBS}$")
_PLAYERS_MODAL = re.compile(rf"(?:^ ?|\b(?:i|we|you|and) ?){_ADVERBS}{_MODAL.pattern}")


def asserts(lead: str) -> bool:
    """Whether a sentence that begins with `lead` means the answer that comes next in it."""
    lead = HARMLESS_NEGATION.sub("", _CONCLUSION.split(lead)[-1])
    clause = _CLAUSE_END.split(lead)[-1]
    return not (
        _REACHES_PAST_COMMA.search(lead)
        or _NOT_MEANT.search(clause)
        or (_INFINITIVE.search(clause) and not _MEANT_INFINITIVE.search(clause))
        or (_MODAL.search(clause) and not _PLAYERS_MODAL.search(clause))
    )


# An answer on a line or in a box of its own, which only the words right before it can rule out.

_RULING_OUT = any_of(
    r"""\w+n't, not, never, avoid, suppose, assume, if, maybe, perhaps, or, either, example,
    options, candidates, alternatives?, alternatively, possibilities, could, might,
    (?<!only )(?<!best )possible, previous, earlier, rejected, instead of, rather than"""
)
_SMALL_WORD = any_of("i, we, you, to, do, play, this, these, the, moves?, answer, are, is, be")
_VERDICT = any_of("wrong, incorrect, bad, unsafe, loses?")
_RULED_OUT = either(
    rf"{_RULING_OUT}(?: {_SMALL_WORD}){{0,3}}[ ,:(\[]*$",
    # Without a colon, "that is wrong" is a whole sentence about something earlier.
    rf"(?:^(?:- )?{_VERDICT}|{_VERDICT}(?=[^:]{{0,20}}:))(?: {_SMALL_WORD}){{0,3}}[ :]*$",
)


def rules_out(lead: str) -> bool:
    """Whether `lead` ends on words such as "do not:" or "suppose we", which govern what follows."""
    return bool(_RULED_OUT.search(lead))


def heading(text: str, index: int, item: re.Pattern[str]) -> str:
    """The line before the one at `index` or, if that one is an `item`, the line before its list."""
    *lines, own = text[:index].split("\n")
    is_listed = bool(item.match(text, index - len(own)))
    return next((line for line in reversed(lines) if not (is_listed and item.match(line))), "")
