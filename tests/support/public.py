"""The package's public names, as it runs."""

import inspect
import types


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
