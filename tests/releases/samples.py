"""Makes samples of a stored model from its fields' types, so that none needs writing by hand."""

from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from inspect import isclass
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, TypeAdapter, ValidationError

from tests.releases.internals import SOME_WORDS

# Values for the fields whose types do not say what they accept, by the field's name.
KNOWN = {"language": "it", "size": 16, "said": "2=71"}


def samples(model):
    """One with only what is required, one with every field set, and one for each other choice.

    The numbers in a sample differ where they can, so two fields cannot change places unnoticed.
    """
    full = _fill(model, set())
    least = {name: full[name] for name, field in model.model_fields.items() if field.is_required()}
    found = [model(**least), model(**full)]
    for name, field in model.model_fields.items():
        for choice in _choices(field.annotation):
            found.append(_first_valid(model, full | {name: choice}, least | {name: choice}))
    return found


def _first_valid(model, *attempts):
    for values in attempts[:-1]:
        with suppress(ValidationError):
            return model(**values)
    return model(**attempts[-1])


def _fill(model, used):
    return {
        name: _value(name, field.rebuild_annotation(), used, field.default)
        for name, field in model.model_fields.items()
    }


def _value(name, annotation, used, default=None):
    """Not the default, if the field takes anything else."""
    adapter, valid = TypeAdapter(annotation), None
    for candidate in _candidates(name, annotation, used):
        with suppress(ValidationError):
            valid = [adapter.validate_python(candidate)]
            if candidate != default:
                used.add(candidate if isinstance(candidate, int) else None)
                break
    if not valid:
        raise LookupError(f"no sample fits {name}: {annotation}. Give it one in KNOWN.")
    return valid[0]


def _candidates(name, annotation, used):
    origin, parts = get_origin(annotation), get_args(annotation)
    if choices := _choices(annotation):
        yield from choices
    elif origin is Annotated:
        yield from _candidates(name, parts[0], used)
    elif origin in (Union, UnionType):
        for part in parts:
            yield from _candidates(name, part, used)
    elif annotation in (int, float, str):
        yield from [KNOWN[name]] if name in KNOWN else []
        yield from _plain(name, annotation, used)
    elif origin is tuple:
        parts = (parts[0], parts[0]) if parts[-1] is ... else parts
        yield tuple(_value(name, part, used) for part in parts)
    elif origin is dict:
        yield {_value(name, parts[0], used): _value(name, parts[1], used)}
    elif is_dataclass(annotation) or hasattr(annotation, "_fields"):  # Or a named tuple.
        hints = get_type_hints(annotation).items()
        yield annotation(**{name: _value(name, hint, used) for name, hint in hints})
    elif isclass(annotation) and issubclass(annotation, BaseModel):
        is_any_words = annotation in type(SOME_WORDS).__bases__
        yield SOME_WORDS if is_any_words else annotation(**_fill(annotation, used))


def _plain(name, kind, used):
    if kind is str:
        return [name]
    numbers = sorted((*range(2, 121), 1), key=lambda number: number in used)
    return numbers if kind is int else [numbers[0] + 0.5]


def _choices(annotation):
    """Every value of a type that has only a few."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _choices(parts[0])
    if origin in (Union, UnionType):
        return [each for part in parts if part is not NoneType for each in _choices(part)]
    if origin is Literal:
        return list(parts)
    if isclass(annotation) and issubclass(annotation, Enum):
        return list(annotation)
    return [True, False] if annotation is bool else []
