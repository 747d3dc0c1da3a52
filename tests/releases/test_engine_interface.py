"""The engine keeps every module, name and signature that a release had. It may gain more."""

import json
import re
from importlib import import_module
from pathlib import Path

import pytest

from tests.releases.engine_interface import describe, interface

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "engine-3537474.json").read_text())


def still_works(old, new):
    """Whether every use of the old description is still a valid use of the new one."""
    if not isinstance(old, list):
        return old is None or new == old
    if not isinstance(new, list):
        return False
    now = {name: (kind, default) for name, kind, default in new}
    for place, (name, kind, default) in enumerate(old):
        if name not in now or now[name][0] != kind or default not in (None, now[name][1]):
            return False
        if kind.startswith("POSITIONAL") and list(now).index(name) != place:
            return False
    added = now.keys() - {name for name, _, _ in old}
    return all(now[name][1] is not None or now[name][0].startswith("VAR_") for name in added)


@pytest.mark.parametrize("module", RELEASED)
def test_a_released_module_keeps_its_names_and_signatures(module):
    released = RELEASED[module]
    now = interface(import_module(module), [name for name in released if "." not in name])
    assert [name for name in released if name not in now] == []
    assert {n: now[n] for n, old in released.items() if not still_works(old, now[n])} == {}


@pytest.mark.parametrize(
    ("changed", "is_allowed"),
    [
        (lambda a, b=1, *, c=2: None, True),
        (lambda a, b=1, extra=0, *, c=2: None, True),
        (lambda a, b=1, *, extra=0, c=2: None, True),
        (lambda a=0, b=1, *, c=2: None, True),
        (lambda a, extra=0, b=1, *, c=2: None, False),
        (lambda a, b=1, *, c=2, extra: None, False),
        (lambda renamed, b=1, *, c=2: None, False),
        (lambda a, b, *, c=2: None, False),
        (lambda a, b=5, *, c=2: None, False),
        (lambda a, *, b=1, c=2: None, False),
        (lambda a, b=1: None, False),
        (7, False),
    ],
)
def test_only_additions_count_as_compatible(changed, is_allowed):
    assert still_works(describe(lambda a, b=1, *, c=2: None), describe(changed)) is is_allowed


def test_the_manual_lists_the_released_modules():
    manual = (HERE.parents[1] / "docs/interface.md").read_text()
    listed = set()
    for package, modules in re.findall(r"^\| `(engine[\w.]*)` \|(.*)", manual, re.M):
        listed |= {package, *(f"{package}.{name}" for name in re.findall(r"`(\w+)`", modules))}
    assert listed == {"engine", *RELEASED}
