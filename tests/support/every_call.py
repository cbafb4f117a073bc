"""Every public call of the engine, with each argument in turn as an object that runs Python."""

import contextlib
import functools
import inspect

import minesweeper as ms
import numpy as np

from support.paths import FIXTURES

# A good value for each parameter that a call cannot do without, or is worth reaching with.
GOOD = {
    "action": 0,
    "actions": [0, 1],
    "cell": (0, 0),
    "chance": 0.5,
    "col": 0,
    "counts": [[-1] * 4] * 4,
    "encoding": "onehot_density",
    "field": ms.loads("*..."),
    "games": 1,
    "index": slice(0, 2),
    "kind": "single",
    "layout": [[0, 1]],
    "layouts": [[[0, 1]]],
    "limit": 2,
    "mines": 10,
    "move": ("flag", 0, 0),
    "n": 1,
    "name": "rows",
    "options": ms.Options(),
    "path": str(FIXTURES / "seeded-v1.json"),
    "policy": "random",
    "row": 0,
    "shape": (9, 9),
    "size": 2,
    "text_or_bytes": "1.",
}
# Good values that are left out unless their own parameter is being tried.
OPTIONAL = {
    "cols": 9,
    "flags": np.zeros((9, 9), bool),
    "known_mines": np.zeros((9, 9), bool),
    "mask": [True, False],
    "near": (0, 0),
    "pool": [ms.Minefield(first_click="any")],
    "revealed": [[1, 0]],
    "rewards": {"win": 2},
    "rows": 9,
    "seed": 1,
    "start": (0, 0),
}
_DUNDERS = ("__getitem__", "__setitem__", "__delitem__", "__eq__", "__deepcopy__")


def disguises(value, notice):
    """Objects that stand for `value`, whole or by its items, and call `notice` when looked at."""
    answers = {
        "index": lambda: value if isinstance(value, int) else 9,
        "float": lambda: 0.5,
        "bool": lambda: True,
        "len": lambda: len(value),
        "getitem": lambda key: value[key],
        "iter": lambda: iter(value),
        "array": lambda *_, **__: np.asarray(value),
        "fspath": lambda: value,
        "str": lambda: "",
        "repr": lambda: "",
        "hash": lambda: 0,
        "eq": lambda other: False,
    }

    def method(name):
        return lambda _, *arguments, **keywords: (notice(name), answers[name](*arguments))[1]

    methods = {f"__{name}__": method(name) for name in answers}
    yield type("Disguised", (), methods)()
    yield type("Number", (), {"__index__": method("index")})()
    if isinstance(value, str):
        del methods["__index__"]  # `open` would take such a path for a file descriptor.
    if type(value) in (int, float, str, list, tuple, dict):
        yield type("Derived", (type(value),), methods)(value)
    elif isinstance(value, np.ndarray):
        yield value.view(type("Derived", (np.ndarray,), methods))
    if isinstance(value, list | tuple):
        yield [next(disguises(item, notice)) for item in value]
    elif isinstance(value, slice):
        yield slice(next(disguises(value.start, notice)), value.stop)


def callables():
    field, environment = ms.Minefield(seed=4), ms.Environment(ms.Options())
    field.reveal(4, 4), environment.reset(4)
    batch = ms.MinefieldBatch(2, autoreset="disabled")
    instances = field, field.position, field.rules, batch, batch.options, environment
    # Saving would replace the fixture, and its path is coerced as that of `load` is.
    for instance in instances:
        for name in dir(instance):
            is_public = not name.startswith("_") or name in _DUNDERS
            if is_public and name != "save" and callable(member := getattr(instance, name)):
                yield member
    yield from (member for name in ms.__all__ if inspect.isroutine(member := getattr(ms, name)))
    yield from map(type, instances)
    yield ms.Rewards


def every_call(notice):
    """Calls with no arguments. Each may raise, as most of the disguises fit no parameter."""
    for function in callables():
        parameters = inspect.signature(function).parameters.values()
        for tried in parameters:
            for disguise in disguises((OPTIONAL | GOOD).get(tried.name, 1), notice):
                given = {
                    each: disguise if each is tried else GOOD.get(each.name)
                    for each in parameters
                    if each is tried or each.name in GOOD or each.default is each.empty
                }
                ordered = [
                    given.pop(each) for each in list(given) if each.kind is each.POSITIONAL_ONLY
                ]
                named = {each.name: value for each, value in given.items()}
                yield functools.partial(_attempt, function, ordered, named)


def _attempt(function, ordered, named):
    with contextlib.suppress(
        TypeError, ValueError, LookupError, OSError, RuntimeError, AttributeError
    ):
        function(*ordered, **named)
