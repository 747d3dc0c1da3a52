"""Finds the messages in the source, and brings a catalogue up to date with them.

Babel's own extractor does not look inside f-strings before Python 3.12, so this reads the syntax
tree. The pages' scripts call `t`, `t.plural` and `t.context` in the same way.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

SOURCE = Path(__file__).parent.parent
_SETTINGS = SOURCE.parent / "storage" / "tournaments" / "settings.py"  # It has their labels.

# For each function that takes a message: whether a context comes first, and how many forms follow.
_FUNCTIONS = {
    "t": (False, 1),
    "plural": (False, 2),
    "context": (True, 1),
    "say": (False, 1),
    "Wording": (False, 1),
    "say_plural": (False, 2),
}
_SCRIPT_CALL = re.compile(r"(?<![\w$.])t(?:\.(plural|context))?\(")
_SCRIPT_STRING = re.compile(r"""\s*("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')\s*(?:,|(?=\)))""")
_SCRIPT_COMMENT = re.compile(r"^[ \t]*(?://|/?\*).*", re.MULTILINE)
_KEPT_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type")


@dataclass(frozen=True, slots=True)
class Use:
    """One place where the source says something."""

    place: str
    context: str | None
    forms: tuple[str, ...]  # The message, and its plural if it has one.
    values: frozenset[str | None]  # The keyword arguments. None stands for `**values`.


def uses_in(folder: Path = SOURCE) -> Iterator[Use]:
    for path in sorted(folder.rglob("*.py")) + [_SETTINGS] * (folder == SOURCE):
        for node in ast.walk(ast.parse(path.read_bytes(), path)):
            if isinstance(node, ast.Call) and (use := _use(node, f"{path}:{node.lineno}")):
                yield use
    yield from script_uses_in(folder / "web")


def script_uses_in(folder: Path) -> Iterator[Use]:
    for path in sorted(folder.rglob("*.js")):
        source = _SCRIPT_COMMENT.sub("", path.read_text(encoding="utf-8"))
        for call in _SCRIPT_CALL.finditer(source):
            line = source.count("\n", 0, call.start()) + 1
            if use := _script_use(source, call, f"{path}:{line}"):
                yield use


def _script_use(source: str, call: re.Match[str], place: str) -> Use | None:
    has_context, forms = _FUNCTIONS[call[1] or "t"]
    words: list[str] = []
    position = call.end()
    while len(words) < has_context + forms:
        if string := _SCRIPT_STRING.match(source, position):
            words.append(ast.literal_eval(string[1]))
            position = string.end()
        elif source[position:].lstrip().startswith(("`", '"', "'")):
            raise ValueError(
                f"{place}: a message must be one literal string, with {{placeholders}}"
            )
        else:
            return None  # It passes on a message that is written elsewhere.
    context = words.pop(0) if has_context else None
    return Use(place, context, tuple(words), frozenset([None]))


def _use(call: ast.Call, place: str) -> Use | None:
    name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
    if name not in _FUNCTIONS:
        return None
    has_context, forms = _FUNCTIONS[name]
    arguments = call.args[: has_context + forms]
    if any(isinstance(each, ast.JoinedStr | ast.IfExp | ast.BinOp) for each in arguments):
        raise ValueError(f"{place}: a message must be one literal string, with {{placeholders}}")
    words = [a.value for a in arguments if isinstance(a, ast.Constant) and isinstance(a.value, str)]
    if len(words) < has_context + forms:
        return None  # It passes on a message that is written elsewhere.
    context = words.pop(0) if has_context else None
    return Use(place, context, tuple(words), frozenset(each.arg for each in call.keywords))


def template_of(folder: Path = SOURCE) -> Catalog:
    """Returns every message of the source, with no translations."""
    template, seen = Catalog(), dict[tuple[str | None, str], Use]()
    for use in uses_in(folder):
        first = seen.setdefault((use.context, use.forms[0]), use)
        if first.forms != use.forms:
            raise ValueError(f"{use.place}: {use.forms[0]!r} has another plural at {first.place}")
        template.add(use.forms if len(use.forms) > 1 else use.forms[0], context=use.context)
    return template


def updated(catalogue: Catalog, template: Catalog) -> bytes:
    """Returns a `.po` file with the template's messages.

    It has nothing that would spoil a merge.
    """
    catalogue.update(template, no_fuzzy_matching=True)
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel guesses format flags, differently in each version.
    written = BytesIO()
    write_po(written, catalogue, width=0, omit_header=True, sort_output=True, ignore_obsolete=True)
    headers = (pair for pair in catalogue.mime_headers if pair[0] in _KEPT_HEADERS)
    header = "".join(f'"{name}: {value}\\n"\n' for name, value in headers)
    return f'msgid ""\nmsgstr ""\n{header}\n'.encode() + written.getvalue().rstrip() + b"\n"


def forms_of(text: str | Sequence[str] | None) -> tuple[str, ...]:
    """Returns a message's forms. Babel gives a string for one, and a sequence for a plural."""
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)
