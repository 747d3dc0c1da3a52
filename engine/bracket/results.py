"""How a match in play ends."""

from dataclasses import replace

from engine.bracket.errors import NotInBout, NotInPlay
from engine.bracket.pairings import Pairing, Status
from engine.bracket.records import BoutId, EntryId
from engine.bracket.state import Bracket


def record_win(bracket: Bracket, bout: BoutId, winner: EntryId) -> Bracket:
    """Records that `winner` won this match at the table."""
    pairing = _in_play(bracket, bout)
    return bracket.with_bouts(replace(pairing.bout, won_by=_side_of(pairing, winner)))


def forfeit(bracket: Bracket, bout: BoutId, loser: EntryId) -> Bracket:
    """Records that `loser` forfeits this match, so that its opponent goes through."""
    pairing = _in_play(bracket, bout)
    return bracket.with_bouts(pairing.bout.with_forfeit(_side_of(pairing, loser), True))


def double_forfeit(bracket: Bracket, bout: BoutId) -> Bracket:
    """Puts both pairs out. Whoever would have met the winner gets a bye."""
    return bracket.with_forfeits(*_in_play(bracket, bout).entries)


def _in_play(bracket: Bracket, bout: BoutId) -> Pairing:
    pairing = bracket.pairing(bout)
    if pairing.status is not Status.IN_PLAY:
        raise NotInPlay(f"match {bout} is not in play")
    return pairing


def _side_of(pairing: Pairing, entry: EntryId) -> int:
    if entry not in pairing.sides:
        raise NotInBout(f"entry {entry} is not in match {pairing.id}")
    return pairing.sides.index(entry)
