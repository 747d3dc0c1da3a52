"""Why the rules refuse something. Messages are for logs and the shell, never for a chat."""


class RuleError(ValueError):
    """Something that the rules do not allow."""


class UnknownCard(RuleError):
    pass


class UnknownMove(RuleError):
    pass


class BadDeal(RuleError):
    """A deck, a dealer or a number of players that no deal can start from."""


class BadTarget(RuleError):
    """A match's target that is neither a number of wins nor one of points."""


class DealOver(RuleError):
    pass


class NotYourTurn(RuleError):
    pass


class IllegalMove(RuleError):
    """A move that the seat with the turn may not make now."""


class CardNotHeld(IllegalMove):
    """The seat does not hold that card. The message never says where the card is."""
