"""Our deck and icons as SVG documents, put together from the drawings in `art/`."""

import re
from functools import cache
from importlib.resources import files
from xml.etree import ElementTree

from bot.pictures.palette import GOLD, PAPER
from bot.pictures.scenes import DeckStyle
from engine.cards import DECK, Card, Rank, Suit

WIDTH, HEIGHT = 200, 300
_CARD = f"0 0 {WIDTH} {HEIGHT}"
_SQUARE = "-50 -50 100 100"

_INKS = {
    DeckStyle.FRENCH: ("#d01f2e", "#d01f2e", "#1c1d26", "#1c1d26"),
    DeckStyle.ITALIAN: ("#c4222a", "#a86400", "#1f7a3a", "#1d56b0"),
}
_BACKS = {DeckStyle.FRENCH: "#24458f", DeckStyle.ITALIAN: "#9e2230"}
_COURTS = (Rank.JACK, Rank.QUEEN, Rank.KING)

_LINE = 'stroke="#231a17" stroke-width="2.6" stroke-linejoin="round" stroke-linecap="round"'

# The French deck is laid out here; the Italian cards stand whole in `art/italian.svg`.
# A number's pips: their scale, and how many stand in each row.
_PIPS = {
    "A": (1.45, (1,)),
    "2": (0.8, (1, 1)),
    "3": (0.72, (1, 2)),
    "4": (0.72, (2, 2)),
    "5": (0.58, (2, 1, 2)),
    "6": (0.56, (2, 2, 2)),
    "7": (0.53, (2, 3, 2)),
}
# The pips lie on a tinted field, so that the corner's sign is not counted with them.
_FIELD = '<rect x="9" y="88" width="182" height="203" rx="11" fill="{}"/>'
_TINTS = ("#fbe2dc", "#fbe2dc", "#e1e6ee", "#e1e6ee")
# A court's frame leaves two corners free for the index and the sign.
_FRAME = "M68 9H182Q191 9 191 18V176H132V291H18Q9 291 9 282V124H68Z"
_COURT_EDGE = f'<clipPath id="edge"><path d="{_FRAME}"/></clipPath>'
_UPSIDE_DOWN = f'transform="rotate(180 {WIDTH / 2} {HEIGHT / 2})"'
# A page has no font of ours, so its indices are drawn. The rest are the Italian deck's.
_COURT_LETTERS = {
    "J": "M19 2V24C19 37 3 37 2 26",
    "Q": "M14 2C-2 2-2 34 14 34S30 2 14 2ZM16 25 27 37",
    "K": "M4 2V34M23 2 5 21M12 15 24 34",
}
_BLANK = (
    f'<rect x="1" y="1" width="198" height="298" rx="18" fill="{PAPER}" '
    'stroke="#b9b29c" stroke-width="2"/>'
)


def ink(suit: Suit, style: DeckStyle) -> str:
    return _INKS[style][suit]


def index(rank: Rank, style: DeckStyle) -> str:
    italian = {Rank.JACK: "F", Rank.QUEEN: "C", Rank.KING: "R"}
    return italian.get(rank, rank.letter) if style is DeckStyle.ITALIAN else rank.letter


def face(card: Card, style: DeckStyle) -> str:
    """Returns a whole card, with its index."""
    if style is DeckStyle.ITALIAN:
        return _italian(f'<use href="#italian-{card.rank.letter}{card.suit.letter}"/>')
    drawings = ("suits", "courts") if card.rank in _COURTS else ("suits",)
    return _document(_COURT_EDGE + _french_face(card), *drawings)


def sheet(style: DeckStyle) -> str:
    """Returns a deck as symbols for a web page: `#french-Ac`, `#french-back`, `#french-suit-c`."""
    name = style.name.lower()
    symbols = [_symbol(f"{name}-back", _back(style))]
    for suit in Suit:
        sign = (
            _italian_sign(suit, 0, 0, 0.9) if style is DeckStyle.ITALIAN else _pip(suit, 0, 0, 0.9)
        )
        symbols.append(_symbol(f"{name}-suit-{suit.letter}", sign, _SQUARE))
    if style is DeckStyle.ITALIAN:
        return _document("".join(symbols), "italian")
    symbols += [_symbol(f"french-{card}", _french_face(card)) for card in DECK]
    return _document(_COURT_EDGE + "".join(symbols), "suits", "courts")


def small_face(suit: Suit, style: DeckStyle) -> str:
    """Returns a card too small for its pips, with one large sign. The index goes above it."""
    if style is DeckStyle.ITALIAN:
        return _italian(_BLANK + _italian_sign(suit, 100, 214, 1.44))
    return _document(_BLANK + _pip(suit, 100, 214, 1.36), "suits")


def token(suit: Suit, style: DeckStyle) -> str:
    """Returns a suit's sign on a disc."""
    disc = f'<circle r="50" fill="{PAPER}"/>'
    if style is DeckStyle.ITALIAN:
        return _italian(disc + _italian_sign(suit, 0, 0, 0.68), _SQUARE)
    return _document(disc + _pip(suit, 0, 0, 0.62), "suits", box=_SQUARE)


def back(style: DeckStyle) -> str:
    return _document(_back(style))


def _back(style: DeckStyle) -> str:
    colour = _BACKS[style]
    return (
        '<pattern id="net" x="100" y="150" width="32" height="44" patternUnits="userSpaceOnUse">'
        '<path d="M16 0 32 22 16 44 0 22Z" fill="#fff" opacity=".16"/></pattern>'
        f'{_BLANK}<rect x="12" y="12" width="176" height="276" rx="10" fill="{colour}"/>'
        '<rect x="23" y="23" width="154" height="254" rx="5" fill="url(#net)" '
        f'stroke="{GOLD}" stroke-width="3"/>'
        f'<path d="M100 78 152 150 100 222 48 150Z" fill="{colour}" stroke="{GOLD}" '
        'stroke-width="4"/>'
        f'<path d="M100 112Q104 146 128 150Q104 154 100 188Q96 154 72 150Q96 146 100 112Z" '
        f'fill="{GOLD}"/>'
    )


def icon(name: str, colour: str) -> str:
    return _document(f'<use href="#{name}" color="{colour}"/>', "icons", box=_SQUARE)


def _italian_sign(suit: Suit, x: float, y: float, scale: float) -> str:
    """Returns a pip that fills a square: a sword and a cudgel lie along opposite diagonals."""
    tilt = {Suit.FIORI: -48, Suit.SPADE: 48}.get(suit, 0)
    return (
        f'<use href="#italian-{suit.letter}" color="{ink(suit, DeckStyle.ITALIAN)}" {_LINE} '
        f'transform="translate({x} {y}) rotate({tilt}) scale({scale * (1.25 if tilt else 1)})"/>'
    )


def _italian(body: str, box: str = _CARD) -> str:
    """Returns a document with only the parts that `body` uses, since resvg reads slowly."""
    used: dict[str, str] = {}
    unread = [body]
    while unread:
        for name in re.findall(r'href="#([^"]+)"', unread.pop()):
            if name not in used:
                used[name] = _italian_parts()[name]
                unread.append(used[name])
    return _document(f"<defs>{''.join(used.values())}</defs>{body}", box=box)


@cache
def _italian_parts() -> dict[str, str]:
    parts = ElementTree.fromstring(_drawing("italian")).iterfind("{*}defs/*")
    return {part.attrib["id"]: ElementTree.tostring(part, "unicode") for part in parts}


def _french_face(card: Card) -> str:
    if card.rank in _COURTS:
        return _BLANK + _court(card) + _drawn_index(card)
    corners = _drawn_index(card) + _pip(card.suit, 154, 45, 0.6)
    return _BLANK + _FIELD.format(_TINTS[card.suit]) + _pips(card) + corners


def _drawn_index(card: Card) -> str:
    letter = card.rank.letter
    path = _COURT_LETTERS.get(letter)
    path = path or ElementTree.fromstring(_italian_parts()[f"italian-index-{letter}"]).attrib["d"]
    return (
        f'<path d="{path}" transform="translate(17 17) scale(1.55)" fill="none" stroke-width="7" '
        f'stroke="{ink(card.suit, DeckStyle.FRENCH)}" stroke-linejoin="round" '
        'stroke-linecap="round"/>'
    )


def _symbol(name: str, body: str, box: str = _CARD) -> str:
    return f'<symbol id="{name}" viewBox="{box}">{body}</symbol>'


def _pip(suit: Suit, x: float, y: float, scale: float) -> str:
    return (
        f'<use href="#french-{suit.letter}" color="{ink(suit, DeckStyle.FRENCH)}" '
        f'transform="translate({x} {y}) scale({scale})"/>'
    )


def _pips(card: Card) -> str:
    scale, rows = _PIPS[card.rank.letter]
    across = {1: 0, 2: 86, 3: 57}
    down = 192 / len(rows)
    return "".join(
        _pip(
            card.suit,
            100 + (place - (count - 1) / 2) * across[count],
            190 + (row - (len(rows) - 1) / 2) * down,
            scale,
        )
        for row, count in enumerate(rows)
        for place in range(count)
    )


def _court(card: Card) -> str:
    """Returns a figure with two heads, as in a traditional pack, and all but its upright index."""
    figure, sign = f'<use href="#court-{card}"/>', _pip(card.suit, 36, 99, 0.42)
    return (
        f'<path d="{_FRAME}" fill="{_TINTS[card.suit]}"/>'
        '<g clip-path="url(#edge)" stroke="#221d2b" stroke-width="1.7" stroke-linejoin="round" '
        f'stroke-linecap="round">{figure}<g {_UPSIDE_DOWN}>{figure}</g>'
        f'<use href="#court-belt"/></g><path d="{_FRAME}" fill="none" stroke="#24509e" '
        f'stroke-width="1.7"/>{sign}<g {_UPSIDE_DOWN}>{sign}{_drawn_index(card)}</g>'
    )


def _document(body: str, *drawings: str, box: str = _CARD) -> str:
    parts = "".join(map(_drawing, drawings))
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{parts}{body}</svg>'


@cache
def _drawing(name: str) -> str:
    return (files("bot.pictures") / "art" / f"{name}.svg").read_text(encoding="utf-8")
