"""The package's public names, as it runs, and the examples in their docstrings."""

import inspect
import pkgutil
import re
import types

import minesweeper as ms

from support.pages import run_examples


def described(module):
    """Each public function and class of a module, and each method and property of those classes."""
    for name in module.__all__:
        value, full_name = getattr(module, name), f"{module.__name__}.{name}"
        if type(value) is not types.GenericAlias and callable(value):
            yield full_name, value
        for member in vars(value) if isinstance(value, type) else ():
            found = getattr(value, member, None)
            is_described = inspect.isroutine(found) or inspect.isdatadescriptor(found)
            if is_described and not member.startswith("_"):
                yield f"{full_name}.{member}", found


def examples(module):
    """The names of those, and of the module itself, whose docstrings have examples."""
    everything = [(module.__name__, module), *described(module)]
    return [name for name, value in everything if ">>>" in (value.__doc__ or "")]


def run_docstring(name):
    """Its examples may use the names of the package, and those of their own module."""
    module = pkgutil.resolve_name(
        re.match(r"minesweeper(\.(display|llm|sb3|jax|baselines)\b)?", name)[0]
    )
    variables = {it: getattr(owner, it) for owner in (ms, module) for it in dir(owner)}
    run_examples(inspect.getdoc(pkgutil.resolve_name(name)), name, variables)
