"""The tasks `minesweeper/puzzles` and `minesweeper/games`, found by Inspect's entry point."""

from collections.abc import Sequence
from typing import Any, Literal

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser
from inspect_ai.scorer import Score, Scorer, Target, accuracy, grouped, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, generate, solver

from minesweeper import evaluation_seeds

from . import TextEnv, _prompts, dataset, grade
from ._boards import Style

_KINDS = ("single", "pair", "group", "total", "guess")


@inspect_ai.task
def puzzles(
    n: int = 500,
    task: _prompts.Task = "move",
    kind: str | Sequence[str] = _KINDS,
    style: Style = "grid",
    rows: int = 9,
    cols: int = 9,
    mines: int = 10,
    seed: int = 0,
) -> inspect_ai.Task:
    """The records of `llm.dataset`, with the accuracy for each kind."""
    records = dataset(
        n, task=task, kind=kind, style=style, rows=rows, cols=cols, mines=mines, seed=seed
    )
    samples = [
        Sample(
            input=record["prompt"][0]["content"],
            target=record["solution"],
            metadata={name: record[name] for name in ("task", "kind", "position")},
        )
        for record in records
    ]
    return inspect_ai.Task(dataset=samples, solver=generate(), scorer=exact_grade())


@scorer(
    metrics=[
        grouped(accuracy(), "kind"),
        grouped(stderr(), "kind", all=False, name_template="{group_name}_stderr"),
    ]
)
def exact_grade() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        result = grade(state.output.completion, state.metadata)
        return Score(value=result.score, explanation=result.outcome)

    return score


@inspect_ai.task
def games(
    n: int = 100,
    style: Style = "grid",
    rows: int = 9,
    cols: int = 9,
    mines: int = 10,
    seed: int = 0,
    first_click: Literal["opening", "safe", "any"] = "opening",
    no_guess: bool = False,
    start: Sequence[int | str] | None = None,
    max_steps: int | None = None,
    max_mistakes: int = 3,
) -> inspect_ai.Task:
    """Whole games of `llm.TextEnv`, with the win rate and the needless risks taken in a game.

    They are the games that `minesweeper.evaluate` plays for this seed.
    """
    if isinstance(start, list):
        # Inspect hands over `-T start=4,4` as strs.
        start = [int(part) if isinstance(part, str) else part for part in start]
    options: dict[str, Any] = {
        "style": style,
        "rows": rows,
        "cols": cols,
        "mines": mines,
        "first_click": first_click,
        "no_guess": no_guess,
        "start": start,
        "max_steps": max_steps,
        "max_mistakes": max_mistakes,
    }
    if not isinstance(n, int) or n < 1:
        raise ValueError(f"n must be a whole number of games, 1 or more, not {n!r}")
    env = TextEnv(**options)
    samples = [
        Sample(input=env.reset(seed=game)[0], metadata={"seed": str(game)})
        for game in evaluation_seeds(n, seed)
    ]
    return inspect_ai.Task(dataset=samples, solver=play(options), scorer=game_result())


@solver
def play(options: dict[str, Any]) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        env = TextEnv(**options)
        # It is kept as a str, since a reader of JSON may round so large a number.
        env.reset(seed=int(state.metadata["seed"]))
        is_over = False
        while not is_over:
            state = await generate(state)
            observation, _, terminated, truncated, info = env.step(state.output.completion)
            # Stored at every turn, as one of Inspect's limits may stop the game at any.
            state.store.set("outcomes", [*state.store.get("outcomes", []), info["outcome"]])
            state.store.set("won", info["is_success"])
            state.messages.append(ChatMessageUser(content=observation))
            is_over = terminated or truncated or state.completed
        return state

    return solve


@scorer(metrics={name: [mean(), stderr()] for name in ("win_rate", "needless_risks", "mistakes")})
def game_result() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        outcomes: list[str] = state.store.get("outcomes", [])
        value = {
            "win_rate": int(state.store.get("won", False)),
            "needless_risks": outcomes.count("needless"),
            "mistakes": outcomes.count("illegal") + outcomes.count("unreadable"),
        }
        return Score(value=value, explanation=", ".join(outcomes))

    return score
