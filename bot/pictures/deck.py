"""Our deck and icons as SVG documents, put together from the drawings in `art/`."""

from functools import cache
from importlib.resources import files

from bot.pictures.palette import GOLD, PAPER
from bot.pictures.scenes import DeckStyle
from engine.cards import Card, Rank, Suit

WIDTH, HEIGHT = 200, 300
_SQUARE = "-50 -50 100 100"

_INKS = {
    DeckStyle.FRENCH: ("#d01f2e", "#d01f2e", "#1c1d26", "#1c1d26"),
    DeckStyle.ITALIAN: ("#c4222a", "#a86400", "#1f7a3a", "#1d56b0"),
}
_CLOTHES = {
    DeckStyle.FRENCH: ("#d01f2e", "#d01f2e", "#2c3f73", "#2c3f73"),
    DeckStyle.ITALIAN: ("#cf2b2f", "#e58a12", "#2f8f46", "#2f6cc8"),
}
_BACKS = {DeckStyle.FRENCH: "#24458f", DeckStyle.ITALIAN: "#9e2230"}
_COURTS = (Rank.JACK, Rank.QUEEN, Rank.KING)

# A number's pips: their scale, and how many stand in each row.
_ROUND_PIPS = {
    "A": (1.45, (1,)),
    "2": (0.8, (1, 1)),
    "3": (0.72, (1, 2)),
    "4": (0.72, (2, 2)),
    "5": (0.58, (2, 1, 2)),
    "6": (0.56, (2, 2, 2)),
    "7": (0.53, (2, 3, 2)),
}
_LONG_PIPS = {
    "A": (1.9, (1,)),
    "2": (1.72, (2,)),
    "3": (1.36, (3,)),
    "4": (0.9, (2, 2)),
    "5": (0.9, (2, 3)),
    "6": (0.9, (3, 3)),
    "7": (0.9, (3, 4)),
}
# The pips lie on a tinted field, so that the corner's sign is not counted with them.
_FIELD = '<rect x="9" y="88" width="182" height="203" rx="11" fill="{}"/>'
_TINTS = {
    DeckStyle.FRENCH: ("#fbe2dc", "#fbe2dc", "#e1e6ee", "#e1e6ee"),
    DeckStyle.ITALIAN: ("#fbe2dc", "#f8e9c0", "#dcefd2", "#dbe8f8"),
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
    """All of a card but its index, which is set in type at the top left."""
    body = _court(card, style) if card.rank in _COURTS else _pips(card, style)
    field = _FIELD.format(_TINTS[style][card.suit])
    corner = _sign(card.suit, style, 154, 45, 0.6)
    return _document(_BLANK + field + body + corner, "suits", "courts")


def small_face(suit: Suit, style: DeckStyle) -> str:
    """One large sign, for a card too small to show its pips. The index goes above it."""
    return _document(_BLANK + _sign(suit, style, 100, 214, 1.36), "suits")


def token(suit: Suit, style: DeckStyle) -> str:
    """A suit's sign on a disc."""
    disc = f'<circle r="50" fill="{PAPER}"/>'
    return _document(disc + _sign(suit, style, 0, 0, 0.62), "suits", box=_SQUARE)


def back(style: DeckStyle) -> str:
    colour = _BACKS[style]
    return _document(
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


def _is_long(suit: Suit, style: DeckStyle) -> bool:
    return style is DeckStyle.ITALIAN and suit in (Suit.FIORI, Suit.SPADE)


def _pip(suit: Suit, style: DeckStyle, x: float, y: float, scale: float, tilt: int = 0) -> str:
    return (
        f'<use href="#{style}-{suit.letter}" color="{ink(suit, style)}" '
        f'transform="translate({x} {y}) rotate({tilt}) scale({scale})"/>'
    )


def _sign(suit: Suit, style: DeckStyle, x: float, y: float, scale: float) -> str:
    """A pip that fills a square: a sword or a club lies along the diagonal."""
    if _is_long(suit, style):
        return _pip(suit, style, x - 2, y, scale * 1.35, tilt=48)
    return _pip(suit, style, x, y, scale)


def _pips(card: Card, style: DeckStyle) -> str:
    long = _is_long(card.suit, style)
    scale, rows = (_LONG_PIPS if long else _ROUND_PIPS)[card.rank.letter]
    tilt = 28 if long and card.rank is Rank.ACE else 0
    across = {1: 0, 2: 76 if long else 86, 3: 57, 4: 42}
    down = 192 / len(rows)
    return "".join(
        _pip(
            card.suit,
            style,
            100 + (place - (count - 1) / 2) * across[count],
            190 + (row - (len(rows) - 1) / 2) * down,
            scale,
            tilt,
        )
        for row, count in enumerate(rows)
        for place in range(count)
    )


def _court(card: Card, style: DeckStyle) -> str:
    held = _pip(card.suit, style, 0, -2, 0.95 if _is_long(card.suit, style) else 0.58)
    return (
        f'<defs><g id="held" stroke="none">{held}</g></defs>'
        '<clipPath id="edge"><rect x="9" y="9" width="182" height="282" rx="11"/></clipPath>'
        f'<g clip-path="url(#edge)"><use href="#{style}-{card.rank.letter}" '
        f'color="{_CLOTHES[style][card.suit]}" stroke="#2a2230" stroke-width="3" '
        'stroke-linejoin="round" stroke-linecap="round"/></g>'
    )


def _document(body: str, *drawings: str, box: str = f"0 0 {WIDTH} {HEIGHT}") -> str:
    parts = "".join(map(_drawing, drawings))
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{parts}{body}</svg>'


@cache
def _drawing(name: str) -> str:
    return (files("bot.pictures") / "art" / f"{name}.svg").read_text(encoding="utf-8")
