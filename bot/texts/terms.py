"""The names of things that several features speak of: cards, formats, levels, rounds."""

from collections.abc import Sequence
from string import ascii_uppercase

from bot.texts import Texts
from bot.texts.markup import duration
from engine.cards import Card, Rank, Suit
from engine.match import DealCount, Format
from engine.moves import Bid, Monte, Move, NameSuit, Pass
from engine.players.levels import Level
from engine.signals import Signal
from engine.tournament import Kind, Round
from engine.variants import CHIAMATA, DUEL, PAIRS, SIX, TRIO, Variant
from storage.people.people import Deck
from storage.tournaments.log import ActionKind
from storage.tournaments.settings import Wording
from storage.tournaments.tournaments import Cancellation

_SUITS = {Suit.CUORI: "coppe", Suit.DENARI: "denari", Suit.FIORI: "bastoni", Suit.SPADE: "spade"}
_RANKS = {Rank.ACE: "Asso", Rank.KING: "Re", Rank.QUEEN: "Cavallo", Rank.JACK: "Fante"}


def rank_name(rank: Rank, deck: Deck) -> str:
    return _RANKS.get(rank, rank.letter) if deck is Deck.ITALIAN else rank.letter


def card_name(card: Card, deck: Deck) -> str:
    """Returns a card's name, which depends on the reader's deck and not on their language."""
    if deck is not Deck.ITALIAN:
        return card.label
    return f"{rank_name(card.rank, deck)} di {_SUITS[card.suit]}"


def card_button_label(card: Card, deck: Deck, *, is_narrow: bool = False) -> str:
    """Returns a card's name, short enough for three buttons in a row or, if narrow, four."""
    if deck is not Deck.ITALIAN:
        return card.label
    rank = shortened(rank_name(card.rank, deck))
    label = f"{rank[0] if is_narrow else rank} {_SUITS[card.suit]}"
    return label.replace("bastoni", "bast.") if is_narrow or len(rank) > 2 else label


def shortened(name: str) -> str:
    """Returns an Italian rank's name, for a button."""
    return name.replace("Cavallo", "Cav.")


def suit_name(t: Texts, suit: Suit, deck: Deck) -> str:
    if deck is Deck.ITALIAN:
        return _SUITS[suit].capitalize()
    names = {
        Suit.CUORI: t("Hearts"),
        Suit.DENARI: t("Diamonds"),
        Suit.FIORI: t("Clubs"),
        Suit.SPADE: t("Spades"),
    }
    return f"{suit.sign} {names[suit]}"


def move_name(t: Texts, move: Move, deck: Deck) -> str:
    match move:
        case Card():
            return card_name(move, deck)
        case Bid() if move == Bid(move.rank):
            return rank_name(move.rank, deck)
        case Bid():
            return t("2 with {points}", points=move.points)
        case Pass():
            return t.context("in an auction", "pass")
        case Monte():
            return t.context("in an auction", "a monte")
        case NameSuit():
            return suit_name(t, move.suit, deck)


def game_label(t: Texts, variant: Variant) -> str:
    """Returns a game's name with its number of players, short enough for two buttons in a row."""
    return {
        DUEL: t("For 2: duel"),
        TRIO: t("For 3: trio"),
        PAIRS: t("For 4: pairs"),
        CHIAMATA: t("For 5: chiamata"),
        SIX: t("For 6: 3 a side"),
    }[variant]


def language_name(t: Texts) -> str:
    return t.context("this language's own flag and name", "🇬🇧 English")


def pair_name(t: Texts, names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return t("{first} & {second}", first=", ".join(names[:-1]), second=names[-1])


def and_more(t: Texts, count: int) -> str | None:
    return t.plural("… and {count} more", "… and {count} more", count) if count > 0 else None


def clock_name(t: Texts, seconds: int | None) -> str:
    return duration(seconds) if seconds else t.context("turn clock", "off")


def clock_line(t: Texts, seconds: int | None) -> str:
    return t("⏱ Turn clock: {duration}", duration=clock_name(t, seconds))


def format_name(t: Texts, match: Format) -> str:
    if match.exact and match.target > 1:
        return t.plural("exactly {count} deal", "exactly {count} deals", match.target)
    if isinstance(match, DealCount):
        return format_label(t, match)
    if match.counts_points:
        return t.plural("first to {count} point", "first to {count} points", match.target)
    if match.target == 1:
        return t("one deal")
    return t.plural("first to {count}", "first to {count}", match.target)


def format_label(t: Texts, match: Format) -> str:
    """Returns a format's name, short enough for a button."""
    if match.exact or isinstance(match, DealCount):
        return t.plural("{count} deal", "{count} deals", match.target)
    if match.counts_points:
        return t.plural("{count} point", "{count} points", match.target)
    return t.plural("{count} win", "{count} wins", match.target)


def level_name(t: Texts, level: Level) -> str:
    return {
        Level.GOOD: t.context("computer level", "Regular"),
        Level.STRONG: t.context("computer level", "Master"),
    }.get(level, t.context("computer level", "Rookie"))


def option_name(t: Texts, name: str) -> str:
    return {
        "winner_draws_first": t("Winner draws first"),
        "show_score": t("Show the running score"),
        "open_last_hands": t("Partners show their last hands"),
        "signals": t("Signals"),
        "suit_after_first_trick": t("Giro morto"),
        "flat_scores": t("Flat scores"),
        "a_monte": t("A monte"),
    }[name]


def signal_meaning(t: Texts, signal: Signal) -> str:
    return {
        Signal.ACE: t.context("signal", "Trump ace"),
        Signal.THREE: t.context("signal", "Trump three"),
        Signal.KING: t.context("signal", "Trump king"),
        Signal.QUEEN: t.context("signal", "Trump queen"),
        Signal.JACK: t.context("signal", "Trump jack"),
        Signal.SMALL_TRUMP: t.context("signal", "Small trump"),
        Signal.NO_TRUMP: t.context("signal", "No trump"),
        Signal.HIGH_OFF_TRUMPS: t.context("signal", "An ace or three off trumps"),
        Signal.CARICO: t.context("signal", "Give points"),
        Signal.LISCIO: t.context("signal", "Play low"),
        Signal.BRISCOLA: t.context("signal", "Trump it"),
        Signal.PRENDO_IO: t.context("signal", "I'll take it"),
    }[signal]


def kind_name(t: Texts, kind: Kind) -> str:
    return {
        Kind.FIXED: t.context("kind of tournament", "Fixed"),
        Kind.REENTRY: t.context("kind of tournament", "Re-entry"),
        Kind.LEAGUE: t.context("kind of tournament", "League"),
        Kind.GROUPS: t.context("kind of tournament", "Groups"),
        Kind.SWISS: t.context("kind of tournament", "Swiss"),
        Kind.MIXER: t.context("kind of tournament", "Changing partners"),
        Kind.CHIAMATA: t.context("kind of tournament", "Chiamata"),
    }[kind]


def kind_note(t: Texts, kind: Kind) -> str:
    return {
        Kind.FIXED: t("A knock-out. The draw is made once all have entered. Lose, and you're out."),
        Kind.REENTRY: t(
            "Matches start as entries come in. Lose, and you can enter again while places last."
        ),
        Kind.LEAGUE: t("Everyone meets everyone."),
        Kind.GROUPS: t("Small leagues drawn by lot, and then a knock-out of the best."),
        Kind.SWISS: t("Everyone plays every round, against someone who has won as often."),
        Kind.MIXER: t("You enter alone, and have a new partner in each round."),
        Kind.CHIAMATA: t("You enter alone, and play at a new table of five in each round."),
    }[kind]


def size_name(t: Texts, kind: Kind, size: int) -> str:
    if kind is Kind.REENTRY:
        return t.plural("{count} entry", "{count} entries", size)
    return t.plural("{count} place", "{count} places", size)


def entrants_count(t: Texts, entry_size: int, count: int) -> str:
    return {
        1: t.plural("{count} player", "{count} players", count),
        2: t.plural("{count} pair", "{count} pairs", count),
        3: t.plural("{count} trio", "{count} trios", count),
    }[entry_size]


def group_name(t: Texts, number: int) -> str:
    """Returns a group's name, which has a letter for as long as they last."""
    name = ascii_uppercase[number - 1] if number <= len(ascii_uppercase) else number
    return t("Group {name}", name=name)


def round_name(t: Texts, which: Round) -> str:
    if which.is_third_place:
        return t("Third place")
    names: dict[int | None, str] = {0: t("Final"), 1: t("Semi-final"), 2: t("Quarter-final")}
    name = names.get(which.to_final) or t("Round {number}", number=which.number)
    return f"{group_name(t, which.group)} · {name}" if which.group else name


def phrase(t: Texts, words: Wording) -> str:
    """Returns a setting's label or note in the reader's language."""
    return t(words.message, **words.values)


def action_name(t: Texts, kind: ActionKind) -> str:
    """Returns what an organiser did, as the panel and the log name it."""
    return {
        ActionKind.OPEN: t("Opened"),
        ActionKind.SETTING: t("⚙️ Settings"),
        ActionKind.TIME_ZONE: t("Time zone"),
        ActionKind.HOLD: t("Held places"),
        ActionKind.APPROVE: t("Entry approved"),
        ActionKind.REJECT: t("Entry turned down"),
        ActionKind.PAID: t("Paid"),
        ActionKind.REFUND: t("Refund"),
        ActionKind.ALL_PAID: t("All paid"),
        ActionKind.CORRECT_FEE: t("Fee corrected"),
        ActionKind.HERE: t("Here"),
        ActionKind.ALL_HERE: t("All here"),
        ActionKind.START_HERE: t("Start with those here"),
        ActionKind.BACK_TO_DOOR: t("Start taken back"),
        ActionKind.CO_ORGANISER: t("Co-organiser"),
        ActionKind.CLOSE: t("Registration closed"),
        ActionKind.PAUSE: t.context("in the log", "Paused"),
        ActionKind.RESUME: t("Resumed"),
        ActionKind.FORFEIT: t("Forfeit"),
        ActionKind.DOUBLE_FORFEIT: t("Double forfeit"),
        ActionKind.WITHDRAW: t("Withdrawal"),
        ActionKind.SUBSTITUTE: t("Substitute"),
        ActionKind.INVITE_SUBSTITUTE: t("Call for a substitute"),
        ActionKind.UNDO: t("Forfeit undone"),
        ActionKind.CANCEL: t("Cancelled"),
        ActionKind.WEEKLY: t("One round every week"),
        ActionKind.CALL_ROUND: t("Round called"),
        ActionKind.UNCALL_ROUND: t("Call undone"),
        ActionKind.CLEAR: t("Not played"),
        ActionKind.START_MATCH: t("Started without waiting for"),
        ActionKind.UNDO_WITHDRAWAL: t("Withdrawal undone"),
        ActionKind.SWAP: t("Places swapped"),
        ActionKind.REINSTATE: t("Entry restored"),
        ActionKind.RECONSIDER: t("Request restored"),
        ActionKind.TAKE_UP: t("Taken up again"),
        ActionKind.ADD: t("Entries added"),
        ActionKind.TAKE_BACK_LIST: t("List taken back"),
        ActionKind.REENTER: t("Entered again"),
        ActionKind.RENAME_GUEST: t("Guest renamed"),
        ActionKind.RENAME_TEAM: t("Team renamed"),
        ActionKind.SET_TEAM: t("Team changed"),
        ActionKind.SETTLE_TIE: t("Tie settled by hand"),
        ActionKind.UNSETTLE_TIE: t("Tie left to the usual rules"),
        ActionKind.ERASE_TEAM: t("Team's name erased"),
        ActionKind.ERASE_TEXTS: t("Name, venue and prizes erased"),
        ActionKind.ERASE_GUEST: t("Guest erased"),
        ActionKind.MERGE_GUESTS: t("Guests merged"),
        ActionKind.SOMEONE_ELSE: t("Namesake told apart"),
        ActionKind.JOIN_GUEST: t("Member asked about a guest"),
        ActionKind.RESULT: t("Result entered"),
        ActionKind.CORRECT: t("Result corrected"),
        ActionKind.WALL: t("Wall page"),
    }[kind]


def cancellation_note(t: Texts, why: Cancellation | None) -> str:
    """Says that a tournament has ended early, and why."""
    if why is Cancellation.PUT_ASIDE:
        return t("💤 The tournament stood still for a long time, so it is put aside.")
    if why is Cancellation.IDLE:
        return t("✖️ The tournament is cancelled. It stood still for too long.")
    return t("✖️ The tournament is cancelled. An organiser called it off.")
