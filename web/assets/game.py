"""The Python side of the game's page: the widget's controller, files and shared links.

game_worker.js runs this. Each request and each answer is JSON.
"""

import base64
import json
import zlib
from typing import Any

import minesweeper as ms
from minesweeper._play.playing import rewound
from minesweeper.display import _widget_files
from minesweeper.display._controller import Controller

Answer = dict[str, Any]

# A link may not unpack to more bytes than this, which is a game of some 200,000 moves.
LONGEST_GAME = 4_000_000
DAMAGED_LINK = "This link is damaged. Ask for it again, and copy all of it."
TOO_NEW = "it was made by a newer version of this site, so reload the page"


class ProblemError(Exception):
    """Something for the player to read. The game is as it was."""


class Table:
    """The one game that a page is showing."""

    def __init__(self) -> None:
        self._controller = Controller(ms.Minefield.beginner(), in_notebook=False)
        self._last_told: ms.Minefield | None = None

    def answer(self, request: str) -> str:
        name, *arguments = json.loads(request)
        try:
            return json.dumps(getattr(self, name)(*arguments))
        except ProblemError as problem:
            return json.dumps({"problem": str(problem)})

    def widget_files(self) -> Answer:
        return {"script": _widget_files.script(), "style": _widget_files.style_sheet()}

    def state(self) -> Answer:
        """What the widget draws, and what the page stores."""
        field, last_told = self._controller.field, self._last_told
        self._last_told = field
        return {
            "view": self._controller.view(),
            "game": field.dumps(),
            "isAnotherGame": field is not last_told,
            "isUnfinished": not field.done and (bool(field.moves) or field.is_laid),
        }

    def play(self, command: dict[str, Any]) -> Answer:
        is_refused = command["do"] != "redraw" and not self._controller.handle(command)
        reply = {**self._controller.time(), "refused": command if is_refused else None}
        return {**self.state(), "reply": reply}

    def open_stored(self, game: str, seconds: float) -> Answer:
        self._open(game.encode(), "Your stored game")
        self._controller.set_clock(seconds)
        return self.state()

    def open_file(self, name: str, content: list[int]) -> Answer:
        self._open(bytes(content), name)
        return self.state()

    def open_link(self, code: str) -> Answer:
        self._open(_unpacked(code), "This link")
        return self.state()

    def links(self) -> Answer:
        """The codes of two links: to the game after its first click, and to the board in sight."""
        board = self._controller.board_in_question()
        if board.done:
            board = rewound(board, len(board.moves) - 1)
        if not board.is_laid:
            raise ProblemError("Open a cell first, since the mines are laid at the first click.")
        start, kinds = rewound(board), [move.kind for move in board.moves]
        if "reveal" in kinds and not start.revealed.any():
            start = rewound(board, kinds.index("reveal") + 1)
        return {"start": _packed(start), "position": _packed(board)}

    def _open(self, content: bytes, name: str) -> None:
        try:
            self._controller = Controller(ms.loads(content), in_notebook=False)
        except (ValueError, ms.SolverLimitError) as error:
            raise ProblemError(f"{name} could not be opened: {_cause_of(error)}.") from error


def _cause_of(error: Exception) -> str:
    """Why a file was refused, less the advice after a semicolon, which is for programmers."""
    cause, _, advice = str(error).partition("; ")
    if "upgrade" in advice:
        return TOO_NEW
    # Whatever is not text is tried as MBF, of which a player has never heard.
    return "it is some other kind of file, or it is damaged" if "MBF" in cause else cause


def _packed(field: ms.Minefield) -> str:
    """A saved game as the end of a link. zlib's checksum shows any damage to it."""
    data = zlib.compress(field.dumps().encode(), 9)
    # The zeros make the link end in a letter, since chat programs leave a last "_" or "=" out.
    return base64.urlsafe_b64encode(data + bytes(3 - len(data) % 3)).decode()


def _unpacked(code: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        # A link may have lost its last zeros, or gained the full stop of a sentence.
        code = code.rstrip(".,;:!?)")
        data = base64.urlsafe_b64decode(code + "A" * (-len(code) % 4))
        game = unpacker.decompress(data, LONGEST_GAME)
    except (ValueError, zlib.error) as error:
        raise ProblemError(DAMAGED_LINK) from error
    if not unpacker.eof:
        raise ProblemError(DAMAGED_LINK)
    return game
