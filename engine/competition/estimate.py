"""How long a tournament of any kind is likely to take, at `engine.bracket.estimate`'s pace."""

from math import ceil

from engine import bracket as brackets
from engine.bracket import Night
from engine.bracket.estimate import MINUTES_BETWEEN_MATCHES, match_minutes
from engine.competition.league import group_count, leg_length
from engine.competition.settings import Kind, Settings
from engine.competition.swiss import round_count
from engine.match import Match


def estimate(settings: Settings, entrants: int) -> Night:
    """For so many who all come at the start, with a table for every match."""
    if settings.kind.is_knock_out:
        kind = brackets.Kind(settings.kind)
        return brackets.estimate_night(kind, settings.size, entrants, settings.format)
    each = match_minutes(Match(settings.format)) + MINUTES_BETWEEN_MATCHES
    entries = max(min(entrants, settings.size), settings.kind.sizes[0])
    return Night(round(rounds_of(settings, entries) * each), entries)


def rounds_of(settings: Settings, entries: int) -> int:
    """In a league, groups or a Swiss, with those of its knock-out."""
    finalists = settings.finalists
    if settings.kind is Kind.SWISS:
        rounds = round_count(entries, settings.rounds)
    else:
        groups = group_count(entries, settings.groups) if settings.kind is Kind.GROUPS else 1
        rounds = leg_length(ceil(entries / groups)) * (1 + settings.twice)
        finalists = groups * settings.qualifiers if settings.kind is Kind.GROUPS else finalists
    return rounds + max(min(finalists, entries) - 1, 0).bit_length()
