"""The widget's controller for a game on which a policy, or a heat map, is watched."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from .._engine import Minefield
from .._play import tiling
from .._play.agent import Agent, PolicyError, heat_of
from . import _heat
from ._controller import Controller

Answer = TypeVar("Answer")


class _Asked(Generic[Answer]):
    """Asks once about a board, however often it is drawn: a policy may be slow, or random."""

    def __init__(self, ask: Callable[[Minefield], Answer]) -> None:
        self._ask = ask
        self._question: object = None
        self._answer: Answer | PolicyError

    def about(self, field: Minefield) -> Answer:
        if self._question != (position := field.position):
            try:
                self._answer = self._ask(field)
            except PolicyError as error:
                self._answer = error
            self._question = position
        if isinstance(self._answer, PolicyError):
            raise self._answer.with_traceback(None)
        return self._answer

    def forget_failure(self) -> None:
        if self._question is not None and isinstance(self._answer, PolicyError):
            self._question = None


class WatchingController(Controller):
    """Rings the policy's next move and makes it when told to. The page sets the pace."""

    def __init__(
        self, field: Minefield, agent: Agent | None, heat: Callable[..., Any] | None
    ) -> None:
        super().__init__(field)
        if heat is not None and not callable(heat):
            raise TypeError(f"heat must be a function of the counts, not {type(heat).__name__}")
        name = "The policy's probabilities" if heat is None else "The heat function"
        function = agent.beliefs if agent and heat is None else heat
        self._choices = None if agent is None else _Asked(agent.choose)
        self._heats = None
        if function is not None:
            self._heats = _Asked(lambda board: heat_of(function, board, name))

    def view(self) -> dict[str, Any]:
        view = super().view()
        view["watch"] = {"hasPolicy": bool(self._choices), "seconds": None, "heatScale": ""}
        words, has_failed = [], False
        for add in self._add_choice, self._add_heat:
            try:
                words.append(add(view))
            except PolicyError as error:
                words.append(str(error))
                has_failed = True
        view["watch"] |= {"words": " ".join(filter(None, words)), "hasFailed": has_failed}
        return view

    def _carry_out(self, command: Mapping[str, Any]) -> None:
        if command.get("do") != "policy-move" or self._choices is None:
            super()._carry_out(command)
            return
        self._refuse_if_looking_back()
        if self.field.done:
            return
        self._choices.forget_failure()
        try:
            cell = self._choices.about(self.field).cell
        except PolicyError:
            return  # The view tells of it.
        self.field.unflag(*cell)
        self._move("open", cell)

    def _add_choice(self, view: dict[str, Any]) -> str:
        field = self.field
        if self._choices is None or field.done or self._shown is not field:
            return ""
        choice = self._choices.about(field)
        view["marks"].setdefault(str(field.rules.action(*choice.cell)), "next-move")
        view["watch"]["seconds"] = choice.seconds
        return choice.in_words(field, "The policy")

    def _add_heat(self, view: dict[str, Any]) -> str:
        """The button Probabilities puts the true odds in the heat map's place."""
        board = self.board_in_question()
        if self._heats is None or view["probabilities"] or board.done:
            return ""
        shown = tiling.unspoiled(self._shown)
        tiles = tiling.of_board(shown, window := tiling.whole(shown))
        if (
            heat := _heat.of_board(self._heats.about(board), board.position, tiles, window)
        ) is None:
            return ""
        view["heat"] = {str(board.rules.action(*cell)): look for cell, look in heat.cells.items()}
        view["watch"]["heatScale"] = "percent" if heat.is_percent else "plain"
        return f"The colours run from {heat.low} to {heat.high}."
