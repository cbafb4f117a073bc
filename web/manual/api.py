"""Writes the reference's entries for Python names, from the source.

Griffe reads the source without running it, so neither PyTorch nor JAX is needed. It sees a native
class as a base of its Python half, and takes the native members from `_core.pyi`.
"""

import pkgutil
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

import griffe
from minesweeper._engine.keywords import keywords_of

PACKAGE = griffe.load(
    "minesweeper", search_paths=[Path(__file__).parents[2] / "python"], allow_inspection=False
)
SECTION = re.compile(r"^([A-Z][a-z]+):\n((?:\n*    .*\n)+)", re.M)
ITEM = re.compile(r"^([\w*.]+(?:, [\w*.]+)*): ", re.M)
# A fenced block is matched too, so that the examples inside it are left as they are.
EXAMPLE = re.compile(r"^```(?s:.*?)^```|^(>>> .*\n(?:.+\n)*)", re.M)
PRIVATE_NAME = re.compile(r"\b_|\bIncomplete\b")
Kind = griffe.ParameterKind


def find(name: str) -> griffe.Object:
    """The object of a full name, wherever it is defined."""
    found = PACKAGE.modules_collection[name]
    return found.final_target if found.is_alias else found


def members(name: str) -> Iterator[str]:
    """The full names of all that is public in a module or a class."""
    owner = find(name)
    public = sorted(it for it in owner.all_members if not it.startswith("_") or it == "__call__")
    return (f"{name}.{it}" for it in (owner.exports if owner.is_module else public))


def as_markdown(docstring: griffe.Docstring) -> str:
    """Fences the `>>>` examples, and makes a list of definitions of a section such as `Args:`."""

    def section(match: re.Match[str]) -> str:
        first, *items = ITEM.split(textwrap.dedent(match[2]))
        definitions = (
            f"`{names.replace(', ', '`, `')}`\n: {' '.join(meaning.split())}\n"
            for names, meaning in zip(items[::2], items[1::2], strict=True)
        )
        title = {"Args": "Arguments"}.get(match[1], match[1])
        return "\n".join([f"\n```{{rubric}} {title}\n```", first, *definitions])

    text = EXAMPLE.sub(
        lambda it: f"```pycon\n{it[1]}```\n" if it[1] else it[0], f"{docstring.value}\n"
    )
    return SECTION.sub(section, text)


def declared_parameters(found: griffe.Object) -> list[griffe.Parameter]:
    """Those of a function, of a class's constructor, or of a named tuple."""
    if not found.is_class:
        return [it for it in getattr(found, "parameters", []) if it.name not in ("self", "cls")]
    for constructor in "__new__", "__init__":
        if constructor in found.all_members:
            return declared_parameters(find(f"{found.path}.{constructor}"))
    fields = (it for it in found.attributes.values() if it.annotation and not it.docstring)
    return [griffe.Parameter(it.name, default=it.value) for it in fields if it.name[0] != "_"]


def parameters(found: griffe.Object) -> Iterator[griffe.Parameter]:
    """With each keyword that `**options: Unpack[...]` stands for."""
    for parameter in declared_parameters(found):
        if "Unpack[" not in str(parameter.annotation):
            yield parameter
            continue
        listed = pkgutil.resolve_name(parameter.annotation.slice.canonical_path)
        for name, keyword in keywords_of(listed).items():
            yield griffe.Parameter(name, kind=Kind.keyword_only, default=repr(keyword.default))


def call(found: griffe.Object) -> str:
    """The parameters as a call gives them. Their types are left to the docstring and to editors."""
    parts: list[str] = []
    for it in parameters(found):
        if it.kind is Kind.keyword_only and not any(part.startswith("*") for part in parts):
            parts.append("*")
        if stars := {Kind.var_positional: "*", Kind.var_keyword: "**"}.get(it.kind):
            parts.append(stars + it.name)
        else:
            default = getattr(it.default, "resolved", None) if str(it.default)[0] == "_" else None
            default = it.default if default is None else default.value
            parts.append(it.name if default is None else f"{it.name}={default}")
    return f"({', '.join(parts)})" if parts or found.is_function else ""


def type_after(mark: str, annotation: griffe.Expr | str | None) -> str:
    """Nothing for a type that only the source can explain."""
    # The stub calls the whole of a class by its name and a 2.
    text = re.sub(r"\bms\.|(?<=[a-z])2\b", "", str(annotation))
    return "" if annotation is None or PRIVATE_NAME.search(text) else mark + text


def entry(name: str) -> str:
    """The directive that describes a name, with those of its described members inside it."""
    found, (owner, _, own_name) = find(name), name.rpartition(".")
    is_member = find(owner).is_class
    options = f":module: {owner}\n" * (not is_member)
    if found.is_attribute:
        kind = "property" if is_member else "data"
        options += type_after(":type: ", found.annotation) + "\n"
        signature = own_name
    elif found.is_class:
        kind, signature = "exception" if name.endswith("Error") else "class", own_name + call(found)
    else:
        kind = "method" if is_member else "function"
        options += "".join(f":{it}:\n" for it in found.labels & {"staticmethod", "classmethod"})
        signature = own_name + call(found) + type_after(" -> ", found.returns)
    inner = [entry(it) for it in members(name) if find(it).docstring] if found.is_class else []
    fence = "`" * (5 if is_member else 6)
    head = f"{fence}{{py:{kind}}} {signature}\n{options}"
    return "\n".join([head, as_markdown(found.docstring), *inner, fence, ""])
