"""A game's moves in words, for the replay screen and for printing."""

from collections.abc import Iterator

import minesweeper._engine as ms

from .._play.review_wording import describe, luck_of, summarise
from .text import labelled_game


class Replay:
    def __init__(self, game: ms.Minefield, review: ms.Review) -> None:
        self.game, self.review = game, review
        self.moves = game.moves
        # The reveals and chords, by their index in `moves`.
        self.reviewed = {reviewed.number: reviewed for reviewed in review.moves}
        self.fatal_move = review.moves[-1].number if game.exploded and review.moves else None

    def next_risk(self, number: int) -> int:
        """The index of the next move after this one that was not provably safe, or the end."""
        risks = (move.number for move in self.review.moves if move.verdict is not ms.Verdict.SAFE)
        return next((risk for risk in risks if risk > number), len(self.moves))

    def words_for(self, number: int) -> str:
        """The move with this index and its verdict, or past the last move, a summary."""
        if number == len(self.moves):
            return f"{summarise(self.game, self.review)} {luck_of(self.game, self.review)}".strip()
        if reviewed := self.reviewed.get(number):
            return describe(self.game, reviewed)
        kind, row, col = self.moves[number]
        return f"{kind.title()} ({row}, {col})."

    def transcript(self) -> Iterator[str]:
        """The whole replay as lines of text."""
        end = len(self.moves)
        for number in range(end):
            yield f"{number + 1:>{len(str(end))}}. {self.words_for(number)}"
        yield from ("", labelled_game(self.game), "", self.words_for(end))
