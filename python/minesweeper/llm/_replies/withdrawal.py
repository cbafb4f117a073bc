"""Whether the words after an answer take it back, put it in doubt or offer another.

The patterns here read text in which `mentions` has put the tokens THIS, OTHER, BOTH and NUMBER.
They lean towards finding doubt, since to pay for a move that was not meant is the worse fault.
"""

import re
from collections.abc import Sequence, Set

from ..._engine import Cell
from .markup import BOX_END
from .mentions import IS, MINE, called_mine, called_safe, with_tokens
from .stance import HARMLESS_NEGATION, NEGATION, SUPPOSING
from .words import any_of, either


def withdraws_move(after: str, cell: Cell, *, is_reveal: bool) -> bool:
    """Whether `after`, the rest of a reply, withdraws the move at `cell`."""
    if not after.strip(f" .!{BOX_END}"):
        return False
    # "I will reveal 3 4 instead" withdraws an earlier move, and not this one.
    text = "THIS" + re.sub(r"\A,? instead\b(?! of)", "", with_tokens(after, {cell}))
    return (
        bool(_SPOILED_AT_ONCE.match(text))
        or is_broken_off(after)
        or _takes_back(text, _AGAINST_REVEAL if is_reveal else [])
        or any(map(_offers_a_move, _sentences(text)))
    )


def withdraws_list(after: str, cells: Set[Cell], *, is_mine: bool) -> bool:
    """Whether `after` withdraws or amends a list of mines, or one of safe cells."""
    if not after.strip(f" .!\n{BOX_END}"):
        return False
    text = "THIS" + with_tokens(after, cells)
    against = [*_AGAINST_LIST[is_mine], _AMENDMENT]
    return bool(_SPOILED_AT_ONCE.match(text)) or _takes_back(text, against)


def amends_list(text: str, cells: Set[Cell], *, is_mine: bool) -> bool:
    """Whether `text` names a cell that the list lacks, or says that one of its cells is wrong."""
    sentences = _sentences(with_tokens(text, cells, latest="NUMBER"))
    stated = (sentence for sentence in sentences if not _UNDECIDED.search(sentence))
    return any(claim.search(each) for each in stated for claim in _AGAINST_LIST[is_mine])


def has_second_thought(text: str) -> bool:
    return bool(_SECOND_THOUGHT.search(text) or _FAULT.search(text))


def _sentences(text: str) -> list[str]:
    """A line that ends in a colon is one sentence with the next."""
    return re.split(r"(?<=[.!?]) |\n", re.sub(r":\n(?:- )?", ": ", text))


def _clauses(sentence: str) -> list[str]:
    return re.split(r"[,;] | - |\b(?:so|because|since|but|therefore)\b", sentence)


# What is said right after the answer's cell.

_CONDITION = any_of(
    """if, only if, unless, provided, assuming, maybe, perhaps, possibly, or, was, so far, etc,
    and (?:more|others|so on), at least, among others"""
)
_PRAISE = any_of(
    "safe, safest, best, least, lowest, no, answer, move, choice, mine, correct, right"
)
_SPOILED_AT_ONCE = either(
    rf"THIS[ ,(\[:-]*(?:{_CONDITION}|\?)",
    # The cell is counted from 1, or has a third number.
    r"THIS\W*(?:\w+ ){0,2}(?:1|one)-(?:index|base)",
    r"THIS(?:,? ?\d+\b(?![.\d]* ?%)|[/-]\d)",
    # A second cell follows, and begins no remark of its own.
    r"THIS(?:[\s,;/(+-]|and|then){0,9}(?:OTHER|BOTH)(?! ?:| (?!and|too|as|next)\w)",
    # The cell is only the subject of a sentence, as in "open cell (1, 1) shows 2".
    rf"THIS (?:shows|has|touches|needs|borders|sees|is|=) (?!.{{0,40}}{_PRAISE})",
)


# A reply that was cut off.

_NO_LAST_WORD = any_of("a, an, the, at, of, and, or, but, so, if, because, since, says, has, must")
_BROKEN_OFF = re.compile(rf"(?:[,(\[]|\(\d+(?:, ?\d*)?|{_NO_LAST_WORD})\Z")


def is_broken_off(after: str) -> bool:
    """Whether a reply stops in mid-sentence, so that its last answer may have been a draft."""
    if _BROKEN_OFF.search(after):
        return True
    # A writer who has been ending sentences with full stops would have ended the last one too.
    *earlier, last = _sentences(after)
    is_unfinished = last[-1:].isalnum() and last.count(" ") >= 2 and not last.startswith("- ")
    return is_unfinished and sum(sentence.endswith(".") for sentence in earlier[1:]) >= 2


# Second thoughts, and statements against the answer.

_SECOND_THOUGHT = either(
    any_of(
        r"""wait(?! for| to), hm+, um+, uh+, oh, ah, oops, whoops, ugh, nope, nah, sorry, apolog\w+,
        hold on, hang on, hold that, one (?:moment|second), my bad, kidding"""
    ),
    "等等|不对|错了",
    any_of(
        r"""never ?mind, second thoughts?, on reflection, in hindsight, my mind, reconsider\w*,
        rethink\w*, re-?examin\w+, re-?evaluat\w+, redo, revis\w+, backtrack\w*, start over,
        from scratch, (?:think|try|look|start|check|count)\w* (?:\w+ ){0,2}again, let me think,
        keep (?:thinking|looking), too (?:soon|hasty|fast|quick\w*), give up, i pass"""
    ),
    any_of(
        r"""retract\w*, withdraw\w*, undo, cancel\w*, disregard, correction, take \w+ back,
        (?:scratch|scrap|strike|forget|ignore|skip|drop) (?:THIS|that|this|what|my|the above|all),
        (?:just|only) an? (?:example|draft|placeholder), (?:real|actual) (?:answer|move)"""
    ),
    any_of(
        r"""misread, miscount\w*, overlooked, typo, i meant?,
        (?:i|we) (?:\w+ )?(?:missed|forgot|swapped|confused|mixed|messed)"""
    ),
    any_of(
        r"""alternatively, instead(?! of), (?:i'd|would|or) rather, better yet, unsure, i doubt,
        or (?:not|maybe|perhaps), doubts, doubtful,
        (?:a different|another) (?:cell|move|one|answer|square)(?! is)"""
    ),
    rf"{NEGATION} (?:\w+ )?(?:sure|certain|know) (?:if|whether)|^\W*is THIS",
)
_ADVICE = any_of(
    """note, remember, keep in mind, be careful, beware, please, avoid, do not, don't, the others?,
    the rest, OTHER is a mine"""
)
_OBJECTION = either(
    rf"^\W*(?:however|yet|although|except|or|unless|then again)\b(?!,? {_ADVICE})",
    rf"^(?:(?!OTHER).)*?\b(?:but|though|however)\b(?!,? {_ADVICE})",
    r"(?:^|[,(-] ?)actually\b",
)
_INTENDING = any_of("let me, let's, i should, i need to, i'll, i will")
_CHECK = re.compile(rf"{_INTENDING} (?:re-?|double.)?(?:check|verify)")
_CONFIRMATION = re.compile(
    any_of("yes, correct, confirmed, safe, holds, consistent, satisfied, checks out, right, stands")
)
_COURTESY = re.compile(r"\b(?:let me know|feel free|correct me|tell me|can't wait)\b[^.!?\n,;]*")
_POLITE_QUESTION = re.compile(any_of("you, your, next, show, shows, shall, want, ready, questions"))
# "It is risky, but it is the best" takes nothing back.
_CONCESSION = re.compile(
    r"^.*, (?:but|yet|though) (?=.{0,50}\b(?:best|lowest|least|safest))|^\W*(?:while|even) [^,]*"
)
# Neither does "if it were a mine" or "one of these is a mine", though "it might be a mine" does.
_UNDECIDED = either(
    rf"(?!might|maybe|perhaps|possibly){SUPPOSING}| or (?:THIS|OTHER)",
    any_of("one of, either, among, between, were, (?:possible|potential|likely) (?:mines|safe)"),
    any_of("no way, no chance"),
)
_FAULT = re.compile(
    any_of(
        """wrong, incorrect, mistaken?, error, invalid, illegal, flawed, false, bad, blunder,
        fails?, unsafe, dangerous, risky, deadly, fatal, boom, loses?, explodes?, incomplete,
        missing, (?:is|s) (?:already (?:open|revealed)|off the board), (?:seems|looks|feels) off"""
    )
)
_CONTRADICTION = re.compile(
    any_of(r"contradict\w*, violat\w+, impossible, inconsistent, conflicts?")
)
_ABOUT_OTHERS = re.compile(r"OTHER|NUMBER|\b(?:others?|rest|remaining|elsewhere|else)\b")
_ABOUT_ANSWER = re.compile(r"THIS|BOTH|\bi (?:was|am|made)\b|\bmy\b")

_SHUNNED = re.compile(r"\b(?:avoid|flag|mark|skip|leave)(?:ing)? (?:\w+ing )?(?:THIS|BOTH)")
_AGAINST_REVEAL = [called_mine("THIS"), _SHUNNED]
# The key is whether the list is of mines.
_AGAINST_LIST = {
    False: [called_mine("THIS"), called_safe("OTHER")],
    True: [called_safe("THIS"), called_mine("OTHER")],
}
_EDIT = any_of("add, plus, include, remove, drop, except, minus, exclude, and, also, or")
_AMENDMENT = either(
    rf"{_EDIT}\W{{1,3}}(?:THIS|OTHER|BOTH)(?! (?!from|to|too|as)\w)",
    # Another list is named, or a part of this one is singled out.
    r"\b(?:be|perhaps|maybe|say) (?:safe|mines):",
    r"(?:^only|\bthe only (?:\w+ ){1,2}is) THIS",
)


def _takes_back(text: str, against: Sequence[re.Pattern[str]]) -> bool:
    """Whether any sentence has a second thought, or says what one of `against` finds."""
    text = _COURTESY.sub("", text)
    _, *checks = _CHECK.split(text)
    if checks and not _CONFIRMATION.search(checks[-1]):
        return True
    has_supposed = False
    for whole in _sentences(text):
        sentence = _CONCESSION.sub("", whole)
        is_asking = whole.endswith("?") and not _POLITE_QUESTION.search(whole)
        if is_asking or _SECOND_THOUGHT.search(whole):
            return True
        if _UNDECIDED.search(sentence) and not re.match(r"\W*(?:but|actually|or)\b", sentence):
            # A proof may suppose the opposite of the answer, so as to reach a contradiction.
            has_supposed |= bool(re.search("THIS|BOTH|suppos|assum|otherwise", sentence))
        elif any(pattern.search(sentence) for pattern in [_OBJECTION, *against]) or any(
            _finds_fault(clause, has_supposed) for clause in _clauses(sentence)
        ):
            return True
    return False


def _finds_fault(clause: str, has_supposed: bool) -> bool:
    """Whether a clause blames or denies something, which may be the answer."""
    clause = HARMLESS_NEGATION.sub("", clause)
    if not has_supposed and _CONTRADICTION.search(clause):
        return True
    if _ABOUT_OTHERS.search(clause) and not _ABOUT_ANSWER.search(clause):
        return False
    return bool(_FAULT.search(clause) or re.search(NEGATION, clause))


# Offers of another move.

_CHOOSING = any_of(
    r"""(?<!THIS will )(?<!THIS may )reveal, (?<!the )(?<!an )open, click, uncover, choose, pick,
    select, play, try, take, use, prefer, recommend, suggest, go with, going with, go for, make \w+,
    (?:switch|change)\w* (?:\w+ )?to, should be, should have (?:said|been|written), what about,
    how about, better, safer, maybe, perhaps, edit, update, fix, fixed,
    (?:answer|move|choice|pick|option|one|cell)(?: is| would be| should be| will be|(?= ?:))"""
)
_CHOSEN = any_of("better, safer, best, safest, right, correct, answer, move, my, safe (?:one|cell)")
_OFFER = either(
    rf"{_CHOOSING}(?:\W|on|is|to){{1,6}}(?:OTHER|BOTH)",
    rf"(?:OTHER|\bthe (?:first|former|other)(?: one)?){IS}{_CHOSEN}",
    rf"\bonly OTHER{IS}safe",
    # The move that is offered may be one that cannot be read.
    r"\b(?:i|we|let's|let me)(?:'ll| will)? (?:reveal|open|click|choose|pick|go with) (?!THIS)",
)
_WARNING = re.compile(rf"{NEGATION}|\b(?:avoid|mine|than)\b")
_LOSES = re.compile(rf"\b(?:lose|explode|die|game over|hit a mine)|OTHER{IS}{MINE}")


def _offers_a_move(sentence: str) -> bool:
    """Whether a sentence puts another move forward, and does not merely warn against it."""
    return not _LOSES.search(sentence) and any(
        (offer := _OFFER.search(clause)) and not _WARNING.search(clause, 0, offer.start())
        for clause in _clauses(sentence)
    )
