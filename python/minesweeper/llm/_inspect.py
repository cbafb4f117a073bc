"""The tasks `minesweeper/puzzles` and `minesweeper/games`, found by Inspect's entry point."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any, Literal

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser
from inspect_ai.scorer import Score, Scorer, Target, accuracy, grouped, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, generate, solver
from inspect_ai.util import LimitExceededError

from .._engine import __version__, evaluation_seeds
from . import TextEnv, _prompts, dataset, grade
from ._boards import Style
from ._dataset import Split

_KINDS = ("single", "pair", "group", "total", "guess")
# Inspect's reasons for a reply that the model did not finish, and what each is reported as.
_INTERRUPTIONS = {"max_tokens": "cut_off", "model_length": "overflow", "content_filter": "filtered"}
_UNANSWERED = ("unreadable", *_INTERRUPTIONS.values())
_ENDINGS = ("win_rate", "loss_rate", *_INTERRUPTIONS.values(), "unfinished")


def _register(decorator: Callable[..., Any], **options: Any) -> Callable[[Any], Any]:
    """Registers a function with Inspect as `minesweeper/NAME`, however the package is installed."""

    def register(function: Any) -> Any:
        # Inspect adds the module's package as a prefix, but misses an editable install whose
        # distribution has another name. A function with no module keeps the name that it is given.
        function.__module__ = ""
        if decorator is scorer:
            # A log has a scorer's name without the prefix, and `inspect score` looks that name up.
            decorator(name=function.__name__, **options)(function)
        return decorator(name=f"minesweeper/{function.__name__}", **options)(function)

    return register


def _interruption(state: TaskState) -> str | None:
    """Why the last reply is not the model's whole answer, if it is not."""
    return _INTERRUPTIONS.get(state.output.stop_reason) if state.output.choices else None


@_register(inspect_ai.task)
def puzzles(
    n: int = 500,
    task: _prompts.Task = "all",
    kind: str | Sequence[str] = _KINDS,
    split: Split = "test",
    style: Style = "grid",
    rows: int = 12,
    cols: int = 12,
    mines: int = 32,
    min_numbers: int = 1,
    seed: int = 0,
) -> inspect_ai.Task:
    """The Inspect task `minesweeper/puzzles`, which asks the records of `ms.llm.dataset`.

    Its arguments are those of that function, and are given with `-T`, as in `-T kind=pair,group`.
    By default it asks the task `"all"` of 500 test puzzles of five kinds, on 12x12 with 32 mines.

    It reports the mean score of each kind with its standard error, and `all`, the mean over every
    puzzle. It also reports these shares of all the replies:

    - `unreadable`, for those that were finished and have no readable answer.
    - `cut_off`, `overflow` and `filtered`, for those that the token limit, a full context or a
      content filter stopped. Such a reply is not read, and earns nothing.

    `inspect score LOG` grades a log again.
    """
    options: dict[str, Any] = {
        "rows": rows,
        "cols": cols,
        "mines": mines,
        "min_numbers": min_numbers,
    }
    records = dataset(n, task=task, kind=kind, split=split, style=style, seed=seed, **options)
    samples = [
        Sample(
            input=record["prompt"][0]["content"],
            target=record["solution"],
            metadata={name: record[name] for name in ("task", "kind", "position", "numbers")},
        )
        for record in records
    ]
    scorers = [exact_grade(), unanswered()]
    return inspect_ai.Task(samples, solver=generate(), scorer=scorers, version=__version__)


def _grade(state: TaskState) -> tuple[float, str]:
    """The score and the outcome of the reply to a puzzle."""
    if interruption := _interruption(state):
        return 0.0, interruption
    result = grade(state.output.completion, state.metadata)
    return result.score, result.outcome


@_register(
    scorer,
    metrics=[
        grouped(accuracy(), "kind"),
        grouped(stderr(), "kind", all=False, name_template="{group_name}_stderr"),
    ],
)
def exact_grade() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        value, outcome = _grade(state)
        return Score(value=value, explanation=outcome)

    return score


@_register(scorer, metrics={cause: [mean(), stderr()] for cause in _UNANSWERED})
def unanswered() -> Scorer:
    """Tells which cause, if any, left a puzzle without an answer."""

    async def score(state: TaskState, target: Target) -> Score:
        _, outcome = _grade(state)
        return Score(value={cause: int(cause == outcome) for cause in _UNANSWERED})

    return score


@_register(inspect_ai.task)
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
    luck: bool = True,
) -> inspect_ai.Task:
    """The Inspect task `minesweeper/games`, which plays `n` whole games of `ms.llm.TextEnv`.

    The other arguments are those of the environment, and are given with `-T`, as in `-T start=4,4`.
    The games have the seeds of `ms.evaluate("best", games=n, seed=seed)`, and the same boards if
    both are given the same `start`.

    Each turn is a new conversation with the rules, the last move's result and the board, so the
    context never grows. The log's transcript has every turn, and `--message-limit` counts two
    messages for each. The task reports:

    - `win_rate` and `loss_rate`, the shares of all games that were won, and that were lost to a
      mine or to `max_mistakes`.
    - `unfinished`, the share that `max_steps` or one of Inspect's limits stopped.
    - `cut_off`, `overflow` and `filtered`, the shares that the token limit, a full context or a
      content filter stopped. Such a reply is not read, and is neither a mistake nor a loss.
    - `needless_risks` and `mistakes`, their mean counts in a game.
    """
    if isinstance(start, list):
        # Inspect passes `-T start=4,4` as a list of strs.
        start = [int(part) if isinstance(part, str) else part for part in start]
    options: dict[str, Any] = {
        "style": style,
        "rows": rows,
        "cols": cols,
        "mines": mines,
        "first_click": first_click,
        "no_guess": no_guess,
        "luck": luck,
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
    return inspect_ai.Task(samples, solver=play(options), scorer=game_result(), version=__version__)


@_register(solver)
def play(options: dict[str, Any]) -> Solver:
    """Plays one game. The board says all, so each turn is a new conversation, which cannot grow."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        env = TextEnv(**options)
        # The seed is kept as a str, since a reader of JSON may round so large a number.
        first_observation, _ = env.reset(seed=int(state.metadata["seed"]))
        rules = first_observation.partition("\n\n")[0]
        instructions = [message for message in state.messages if message.role == "system"]
        # Inspect sees only each turn's messages, so the game's are counted here: two for a turn.
        for messages in itertools.count(len(state.messages), 2):
            if (limit := state.message_limit) is not None and messages >= limit:
                raise LimitExceededError("message", value=messages, limit=limit)
            state = await generate(state)
            if _interruption(state):
                break
            observation, _, terminated, truncated, info = env.step(state.output.completion)
            # These are stored at every turn, as one of Inspect's limits may stop the game at any.
            state.store.set("outcomes", [*state.store.get("outcomes", []), info["outcome"]])
            state.store.set("won", info["is_success"])
            state.store.set("lost", terminated and not info["is_success"])
            if terminated or truncated or state.completed:
                state.messages.append(ChatMessageUser(content=observation))
                break
            state.messages = [*instructions, ChatMessageUser(content=f"{rules}\n\n{observation}")]
        return state

    return solve


@_register(
    scorer, metrics={name: [mean(), stderr()] for name in (*_ENDINGS, "needless_risks", "mistakes")}
)
def game_result() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        outcomes: list[str] = state.store.get("outcomes", [])
        if state.store.get("won"):
            ending = "win_rate"
        elif state.store.get("lost"):
            ending = "loss_rate"
        else:
            ending = _interruption(state) or "unfinished"
        value = {name: int(name == ending) for name in _ENDINGS} | {
            "needless_risks": outcomes.count("needless"),
            "mistakes": outcomes.count("illegal") + outcomes.count("unreadable"),
        }
        return Score(value=value, explanation=", ".join(outcomes))

    return score
