"""Who is on a seat's side, as far as it can tell. The `good` level plays by this."""

from dataclasses import replace

from engine.view import SeatView

_EVIDENCE = 1.15  # Each point given to the caller's trick multiplies the odds of being partner.
_OVERTAKING = 0.4  # Taking the lead from the caller multiplies those odds by this.


def friendliness(view: SeatView) -> list[float]:
    """Returns, for each seat, the chance that it is on the viewer's side."""
    public, seats = view.public, range(view.public.players)
    auction, known = public.auction, (view.seat, *view.partners)
    sure = [float(seat in known) for seat in seats]
    if auction is None or auction.caller is None or public.called_partner is not None:
        return sure
    caller = auction.caller
    odds = _odds_of_being_partner(view, caller)  # Even if it knows, so as to take as long.
    if auction.called in view.hand:
        return sure
    chances = [each / sum(odds) for each in odds]
    if view.seat != caller:
        chances = [1 - chance for chance in chances]
    chances[caller] = 0.0
    chances[view.seat] = 1.0
    return chances


def _odds_of_being_partner(view: SeatView, caller: int) -> list[float]:
    public = view.public
    odds = [float(seat not in (caller, view.seat)) for seat in range(public.players)]
    for trick in (*public.tricks, public.trick):
        winning, has_caller_played = trick.leader, False
        for place, (seat, card) in enumerate(trick.plays, 1):
            was_winning = winning
            winning = replace(trick, cards=trick.cards[:place]).winner(public.trumps)
            if winning == seat:
                odds[seat] *= _OVERTAKING if was_winning == caller else 1
            elif winning == caller:
                odds[seat] *= _EVIDENCE**card.points
            elif has_caller_played:
                odds[seat] /= _EVIDENCE**card.points
            has_caller_played |= seat == caller
    return odds
