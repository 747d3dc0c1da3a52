from bot.chat.ui.notice import Notice
from bot.chat.ui.screen import Destination, show, showing
from storage.chat.messages import Shown


async def test_a_late_receipt_does_not_settle_a_new_message_that_has_the_same_row_id(club):
    (anna,) = await club.people(1)

    async def erased_while_a_message_is_on_its_way(work):
        first = showing(work, Notice(words="On its way"), Destination(anna.id))
        await work.tx.messages.show(first)
        on_its_way = await work.tx.messages.find(first.stale.key, anna.id)
        await work.tx.privacy.forget(await work.tx.people.find(anna.id))
        await show(work, Notice(words="Farewell"), Destination(anna.id))
        await work.tx.messages.settle(on_its_way, Shown(1, False, ""), work.now, forget=True)

    await club.app.runner.run(erased_while_a_message_is_on_its_way)
    await club.settle()

    assert anna.chat.last.text == "Farewell"
