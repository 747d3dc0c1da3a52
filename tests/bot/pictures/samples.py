"""Scenes to draw."""

from dataclasses import replace
from io import BytesIO
from random import Random

from PIL import Image

from bot.chat.tables.picture_words import notes, table_words
from bot.pictures.render import render
from bot.pictures.scenes import (
    CardOrderScene,
    DeckStyle,
    OpenTrickScene,
    ResultRow,
    ResultScene,
    SeatLabel,
    TableScene,
)
from bot.texts import texts_for
from bot.views.bracket import Box, BracketView, Mark
from bot.views.match import MatchView, SideView
from bot.views.podium import PodiumView
from bot.views.standings import StandingsRow, StandingsTable, StandingsView
from engine.deal import Deal
from engine.moves import parse_move
from engine.rules import Options
from engine.tournament import Round
from engine.variants import VARIANTS, variant_for
from engine.view import public_view, seat_view

DECK = variant_for(4).shuffled(Random(1))
NAMES = ("Giulia", "Marco", "Pina", "Luca", "Sara", "Enzo")
EN = texts_for("en")
WORDS = table_words(EN)
HOSTILE_NAMES = {
    "empty": "",
    "invisible": "\u200b\u3164\u2800 \u2060",
    "long": "W" * 5000,
    "markup": '<b>&amp;</svg><image href="x"/>{0}%s',
    "arabic": "محمد عبد الله " * 6,
    "reversed": "\u202eabc שלום",
    "emoji": "👩\u200d👩\u200d👧🇮🇹" * 32,
    "chinese": "王小明" * 20,
    "marks": "Z" + "\u0301\u0316\u0489" * 300,
    "controls": "a\nb\r\x00\t\ud800\U0010ffff",
    "wide": "﷽" * 64,
    "separators": " & · & " * 30,
}


def dealt(moves, players=4, deck=DECK, **options):
    """A deal after so many moves. In chiamata, seat 1 calls the two of diamonds with 71."""
    variant = VARIANTS[players]
    deal = Deal.start(tuple(c for c in deck if c in variant.deck), players, 0, Options(**options))
    auction = ["K", "7", "pass", "2", "pass", "2:71", "pass", "pass", "suit:d"]
    for n in range(moves):
        is_spoken = variant.has_auction and n < len(auction)
        move = parse_move(auction[n]) if is_spoken else deal.hand(deal.turn)[0]
        deal = deal.make(deal.turn, move)
    return deal


def table(deal, seat=0, style=DeckStyle.FRENCH, names=NAMES, t=EN):
    public = public_view(deal)
    view = public if seat is None else seat_view(deal, seat)
    seats = tuple(map(SeatLabel, names[: deal.players]))
    score = (2, 1, 0, -4, 1)[: deal.variant.sides]
    lines = notes(t, public, dict(enumerate(names)))
    return TableScene(
        view, seats, style, score, "first to 5", None, "Bar Sport", lines, table_words(t)
    )


def side(*names, entry=1, **details):
    return SideView(" & ".join(names), names, tuple(range(len(names))), entry, **details)


def boxes(rounds, label="Giulia"):
    """A full bracket. The final has id 1, and match n is fed by 2n and 2n + 1."""
    sides = (side(label, "Bo", figure="3"), side(label, "Bo", entry=2, figure="1"))
    ids = sorted(range(1, 2**rounds), key=lambda n: -n.bit_length())
    return tuple(
        Box(MatchView(n, sides, Round(), label, next=n // 2 or None), rounds - n.bit_length())
        for n in ids
    )


def changed(box, **changes):
    return Box(replace(box.match, **changes), box.column)


def bracket(rounds, text="Cup"):
    matches, legend = boxes(rounds, text), ((Mark.REENTRY, text),)
    return BracketView(text, text, (text,) * rounds, matches, legend, matches[0].match)


def standings(*sizes, text="Cup", qualifiers=2):
    tables = (
        StandingsTable(
            text,
            (text,) * 3,
            tuple(
                StandingsRow(n, f"P{n}x & {text}", (3, 12, 4.5), tie_break="by lot", entry=n)
                for n in range(size)
            ),
            qualifiers,
        )
        for size in sizes
    )
    return StandingsView(text, text, tuple(tables), text, ("W: won",))


def every_scene(text):
    """One scene of each kind, with `text` for every name and title."""
    deal, style, pair = dealt(6), DeckStyle.ITALIAN, (text, text)
    seats = (SeatLabel(text, computer=True, away=True),) * 4
    hands = tuple(map(dealt(0).hand, range(4)))
    return (
        TableScene(
            seat_view(deal, 0), seats, style, (5000, 4999), text, (120, 0), text, pair, WORDS
        ),
        table(deal, seat=None, names=pair * 2),
        table(dealt(16, 5), names=pair * 3),
        OpenTrickScene(
            hands, deal.tricks[0], deal.face_up, seats, (0, 0), text, pair, style, WORDS
        ),
        ResultScene(text, (ResultRow(0, pair, "5", True),) * 2, text, style, " e ", trophy=True),
        CardOrderScene(style, text, text),
        PodiumView(text, text, ((side(*pair),),) * 3),
        bracket(2, text),
        standings(3, text=text),
    )


def picture(scene):
    return Image.open(BytesIO(render(scene)))
