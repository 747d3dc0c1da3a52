"""What must hold whenever the bot has nothing left to do. Each check yields what is wrong."""

from engine.cards import parse_card
from tests.support.club import TURN, card_buttons, move_buttons
from tests.support.replay import MOVES, START, replayed

# A fault, and the query that finds it. A new rule about the stored state needs only a line here.
NEVER = {
    "a deadline has passed and nothing came of it": """
        SELECT kind, subject FROM deadlines WHERE due_at < :now - 60""",
    "a message is never delivered": """
        SELECT screen FROM messages WHERE urgency IS NOT NULL AND stale_since < :now - 60""",
    "an update is never handled": "SELECT event FROM inbox WHERE event IS NOT NULL",
    "a table outlives its tournament": """
        SELECT tables.id FROM tables JOIN tournaments ON tournaments.id = tournament_id
        WHERE status != 'ended' AND phase != 'live'""",
    "talk is kept after its match, or where it is off": """
        SELECT talk.id FROM talk JOIN tables ON tables.id = table_id
        WHERE status = 'ended' OR (tournament_id AND NOT talk_allowed)""",
    "talk is kept after its author's erasure": "SELECT id FROM talk WHERE person_id < 0",
    "someone who was removed from a table sits at it": """
        SELECT table_id, person_id FROM removed_players JOIN seats USING (table_id, person_id)""",
    "a table is on hold with no pause": """
        SELECT tables.id FROM tables JOIN tournaments ON tournaments.id = tournament_id
        WHERE status != 'ended' AND on_hold AND NOT paused""",
    "a closed tournament has no match in play": """
        SELECT id FROM tournaments JOIN competitions USING (id)
        WHERE phase = 'live' AND closed AND NOT paused AND NOT before_start
            AND NOT (settings ->> 'cards' OR settings ->> 'called_rounds')
            AND NOT settings ->> 'waits_for_ready' AND NOT EXISTS (
            SELECT 1 FROM tables JOIN seats ON table_id = tables.id
            WHERE status != 'ended' AND tournament_id AND (
                tournament_id = tournaments.id OR person_id IN (
                    SELECT person_id FROM entry_players
                    WHERE tournament_id = tournaments.id AND live
                ))) AND NOT EXISTS (
            SELECT 1 FROM table_calls JOIN entry_players USING (tournament_id)
            WHERE holds_players AND entry_id IN (SELECT atom FROM json_tree(meeting))
            AND person_id IN (
                SELECT person_id FROM entry_players WHERE tournament_id = tournaments.id AND live
            ))""",
    "someone is at two numbered tables": """
        SELECT person_id FROM table_calls JOIN entry_players USING (tournament_id)
        WHERE holds_players AND entry_id IN (SELECT atom FROM json_tree(meeting))
        GROUP BY person_id HAVING count(*) > 1""",
    "someone who was removed from a group is present at its table": """
        SELECT person_id, id FROM tables JOIN seats ON table_id = id
        JOIN departures USING (group_id, person_id)
        WHERE status != 'ended' AND NOT away AND membership = 'removed'""",
    "someone is at two tables of one tournament": """
        SELECT person_id, group_concat(id) FROM tables JOIN seats ON table_id = id
        WHERE status != 'ended' AND tournament_id AND person_id
        GROUP BY tournament_id, person_id HAVING count(*) > 1""",
    "someone is at two casual tables in a group": """
        SELECT person_id, group_concat(id) FROM tables JOIN seats ON table_id = id
        WHERE status != 'ended' AND tournament_id IS NULL AND group_id AND person_id AND NOT away
        GROUP BY group_id, person_id HAVING count(*) > 1""",
}

_UNTIMED_TABLES = """
    SELECT id, status, turn_seconds FROM tables
    WHERE status != 'ended' AND NOT on_hold AND NOT EXISTS (
        SELECT 1 FROM deadlines WHERE CASE WHEN kind LIKE 'tournament%'
            THEN subject = tournament_id AND kind = 'tournament_expiry' AND status = 'paused'
            ELSE subject = tables.id AND kind NOT IN ('review', 'prune') END)"""

_POSITION = """SELECT status, deal_number,
    (SELECT count(*) FROM moves WHERE table_id = id AND deal = deal_number)
    FROM tables WHERE id = :table"""


def stored_state(monkey, _changed):
    for fault, query in NEVER.items():
        for row in monkey.sql(query, now=monkey.club.clock.time):
            yield fault, row


def no_table_sticks(monkey, _changed):
    """Each has a timer or, if it is played with no clock, a person who was shown their turn."""
    for table, status, seconds in monkey.sql(_UNTIMED_TABLES):
        if status != "playing":
            yield f"a table is {status} with no timer", table
        elif _waits_for_a_page(monkey, table):
            continue
        elif seconds is not None:
            yield "a table's clock does not run", table
        elif not turns_at(monkey, table):
            yield "a table with no clock shows nobody their turn", table


def turns_are_shown(monkey, _changed):
    for table in monkey.column("SELECT subject FROM deadlines WHERE kind = 'turn'"):
        if not turns_at(monkey, table) and not _waits_for_a_page(monkey, table):
            yield "a clock runs for someone who is not shown their turn", table


def pages_let_go(monkey, _changed):
    """Nobody stays out of the chat for 10 s without a page that shows them the table."""
    now, before = monkey.club.clock.time, monkey.without_a_page
    working = {
        (page.view["table"]["id"], page.person.id)
        for page in monkey.club.pages
        if page.me and page.visible and page.beats and (page.acknowledges or not page.on_turn)
    }
    on_pages = set(monkey.sql("SELECT table_id, person_id FROM seats WHERE on_page"))
    monkey.without_a_page = {seat: before.get(seat, now) for seat in on_pages - working}
    for seat, since in monkey.without_a_page.items():
        if now - since > 10:
            yield "a hand does not come back to the chat", seat


def pages_are_true(monkey, _changed):
    for page in monkey.club.pages:
        if not page.view:
            continue
        table, deal = page.view["table"], page.view["deal"]
        ((status, number, move),) = monkey.sql(_POSITION, table=table["id"])
        away = "SELECT seat FROM seats WHERE table_id = :table AND away ORDER BY seat"
        stored = status, monkey.column(away, table=table["id"])
        shown = table["status"], [n for n, s in enumerate(table["seats"]) if s and s["away"]]
        if shown != stored or (deal and (deal["deal"], deal["number"]) != (number, move)):
            yield "a page is out of date", (page.person.first_name, page.view, stored)


def no_card_leaks(monkey, _changed):
    while monkey.peeking.leaks:
        chat, text, cards = monkey.peeking.leaks.pop(0)
        yield "a hidden card was shown", (chat, text, sorted(cards))


def names_stay_text(_monkey, changed):
    for message in changed:
        if message.from_bot and any(e["type"] in ("hashtag", "cashtag") for e in message.entities):
            yield "a name became a link", message.text


def one_hand_each(monkey, changed):
    """By the Telegram account, which an erasure does not change."""
    for message in changed:
        for button in card_buttons(message)[:1]:
            table, number, move, card = button.data.split(":")[1:5]
            if found := _deal_at(monkey, int(table), int(number), int(move)):
                deck, deal = found
                seats = monkey.hands_seen[message.chat.id, deck]
                seats |= {n for n in range(deal.players) if parse_card(card) in deal.hand(n)}
                if len(seats) > 1:
                    yield "someone saw two hands of one deal", (message.chat.id, table, number)


CHECKS = (stored_state, no_table_sticks, turns_are_shown, no_card_leaks, one_hand_each)
CHECKS += (pages_let_go, pages_are_true, names_stay_text)


def turns_at(monkey, table):
    """Whoever is shown that the table's next move is theirs, each with that hand."""
    rows = monkey.sql(
        """SELECT person_id, deal_number,
            (SELECT count(*) FROM moves WHERE table_id = id AND deal = deal_number)
        FROM tables JOIN seats ON table_id = id
        WHERE id = :table AND status = 'playing' AND person_id > 0 AND NOT away ORDER BY seat""",
        table=table,
    )
    users = monkey.club.telegram.users
    return [
        (users[person], hand)
        for person, deal, move in rows
        for hand in monkey.transcript.messages(users[person].chat)
        if TURN.match(hand.text)
        if any(b.data[1:].startswith(f":{table}:{deal}:{move}:") for b in move_buttons(hand))
    ]


def _waits_for_a_page(monkey, table):
    """`pages_let_go` sees to it that this does not last."""
    ((_, number, move),) = monkey.sql(_POSITION, table=table)
    found = _deal_at(monkey, table, number, move)
    on_pages = "SELECT seat FROM seats WHERE table_id = :table AND on_page"
    return bool(found) and found[1].turn in monkey.column(on_pages, table=table)


def _deal_at(monkey, table, number, move):
    if not (starts := monkey.sql(START, table=table, deal=number)):
        return None
    deal = replayed(starts[0], monkey.sql(MOVES, table=table, deal=number)[:move])
    return deal.deck, deal
