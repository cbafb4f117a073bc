"""Joins the Python part of a public class to its native part."""

from typing import NoReturn, TypeVar

Class = TypeVar("Class", bound=type)


def extends_in_place(cls: Class) -> Class:
    """Moves the members of `cls` and its mixins onto its last base, and returns that native class.

    Editors and type checkers see a subclass, but at run time there is one class. So whatever the
    engine returns is already of the public type, and CPython keeps its quick call for a method of
    an exact native type, which a real subclass would lose. The methods cannot use `super()`.
    """
    native = cls.__bases__[-1]
    for part in reversed(cls.__mro__[: cls.__mro__.index(native)]):
        for name, member in vars(part).items():
            if name not in ("__dict__", "__weakref__", "__module__"):
                setattr(native, name, member)
    native.__init_subclass__ = classmethod(_refuse_subclass)  # type: ignore[assignment]
    return native  # type: ignore[return-value]


def _refuse_subclass(cls: type) -> NoReturn:
    raise TypeError(f"{cls.__name__} cannot inherit from a class of the engine; hold one instead")
