"""The check that what the bot remembers of its database is what the database holds."""

from storage.database import Transaction

SHELVES = ("tables", "deals", "groups", "people")


async def check_memory(tx: Transaction):
    memory = tx._connection.memory
    remembered = {name: dict(getattr(memory, name).values) for name in SHELVES}
    unread = list(memory.unread_messages.values.values())
    memory.clear()
    for showing in unread:
        message = await tx.messages.find(showing.stale.key, showing.stale.chat_id)
        assert message.urgency <= showing.stale.urgency
        assert showing.keeps_screen or message.screen == showing.screen
    for table_id in remembered["tables"]:
        await tx.tables.get(table_id)
    for table_id, number in remembered["deals"]:
        await tx.deals.get(await tx.tables.get(table_id), number)
    for group_id in remembered["groups"]:
        await tx.groups.get(group_id)
    for person_id in remembered["people"]:
        await tx.people.find(person_id)
    for name, values in remembered.items():
        assert values == {key: getattr(memory, name).values.get(key) for key in values}, name
