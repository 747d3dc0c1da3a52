"""Describes the engine's public names and signatures.

To pin a release, run this file with that release's checkout first on the path:
PYTHONPATH=CHECKOUT python tests/releases/engine_interface.py > tests/releases/engine-COMMIT.json
"""

import ast
import inspect
import json
import pkgutil
from enum import Enum
from importlib import import_module

import engine


def describe(thing):
    """A callable's parameters, each as [name, kind, default]; an enum member's value; or None."""
    if isinstance(thing, Enum):
        return repr(thing.value)
    thing = inspect.unwrap(getattr(thing, "py_func", thing))  # Past numba and functools.cache.
    if inspect.isclass(thing):
        is_plain_error = issubclass(thing, Exception) and not inspect.isfunction(thing.__init__)
        if not _is_ours(thing) or issubclass(thing, Enum) or is_plain_error:
            return None
    elif not (inspect.isfunction(thing) or inspect.ismethod(thing)):
        return None
    parameters = inspect.signature(thing).parameters.values()
    return [[each.name, each.kind.name, _default(each.default)] for each in parameters]


def members(cls):
    """A class's public methods, properties, fields and enum members."""
    names = set(cls.__members__) if issubclass(cls, Enum) else set()
    for base in filter(_is_ours, cls.__mro__):
        names |= {*vars(base), *inspect.get_annotations(base)}
    public = sorted(name for name in names if not name.startswith(("_", "model_")))
    return {name: describe(getattr(cls, name, None)) for name in public}


def interface(module, names):
    """The description of each of these names that the module has, and of each class's members."""
    found = {}
    for name in names:
        if hasattr(module, name):
            thing = getattr(module, name)
            found[name] = describe(thing)
            if inspect.isclass(thing) and _is_ours(thing):
                found |= {f"{name}.{member}": each for member, each in members(thing).items()}
    return found


def _is_ours(cls):
    return cls.__module__.startswith("engine.")


def _default(value):
    """None for no default. An object's repr changes when it gains a field, so only its type."""
    if value is inspect.Parameter.empty:
        return None
    is_simple = value is None or isinstance(value, int | float | str | tuple)
    return repr(value) if is_simple else type(value).__name__


def _public_names(module):
    names = set(getattr(module, "__all__", ()))
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                names |= {each.id for each in ast.walk(target) if isinstance(each, ast.Name)}
    return sorted(name for name in names if not name.startswith("_"))


def _print_fixture():
    blocks = []
    for found in pkgutil.walk_packages(engine.__path__, "engine."):
        module = import_module(found.name)
        names = interface(module, _public_names(module))
        lines = ",".join(f'\n  "{name}": {json.dumps(each)}' for name, each in names.items())
        blocks.append(f'"{found.name}": {{{lines}\n}}')
    print("{\n" + ",\n".join(blocks) + "\n}")


if __name__ == "__main__":
    _print_fixture()
