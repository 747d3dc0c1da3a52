import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import BadRequest, Conflict

from tests.support.shell import until


@pytest.fixture
async def hand(bot, anna):
    markup = InlineKeyboardMarkup([[InlineKeyboardButton("A♥", callback_data="card")]])
    await bot.send_message(anna.id, "Your turn", reply_markup=markup)
    return anna.chat.last


async def long_poll(bot, playground):
    before = playground.counts["getUpdates"]
    poll = asyncio.create_task(bot.get_updates(timeout=30))
    while playground.counts["getUpdates"] == before:  # noqa: ASYNC110
        await asyncio.sleep(0)
    return poll


async def test_an_update_comes_again_until_an_offset_confirms_it(bot, playground, anna):
    anna.start("a")
    anna.start("b")
    [first] = await bot.get_updates(limit=1)
    assert (await bot.get_updates())[0] == first
    [second] = await bot.get_updates(offset=first.update_id + 1)
    assert (second.message.text, playground.updates.unconfirmed) == ("/start b", 1)


async def test_a_long_poll_ends_with_an_update_or_a_second_poller(bot, playground, anna):
    first = await long_poll(bot, playground)
    second = await long_poll(bot, playground)
    with pytest.raises(Conflict, match="other getUpdates"):
        await first
    anna.start()
    assert len(await second) == 1


async def test_taps_are_kept_for_150_seconds_and_messages_for_a_day(bot, anna, hand, clock):
    began = clock.time
    anna.tap(hand, "A♥")
    anna.start()
    for age, left in ((150, 2), (151, 1), (24 * 3600, 1), (24 * 3600 + 1, 0)):
        clock.time = began + age
        assert len(await bot.get_updates()) == left


async def test_only_allowed_kinds_of_update_are_kept(bot, hear, anna):
    await bot.get_updates(allowed_updates=["my_chat_member"])
    anna.start()
    anna.block()
    [update] = await hear()
    assert update.my_chat_member.new_chat_member.status == "kicked"


async def test_a_confirmed_update_can_be_delivered_again(bot, hear, playground, anna):
    anna.start()
    [update] = await hear()
    playground.updates.redeliver()
    assert await bot.get_updates(offset=update.update_id + 1) == (update,)
    assert await bot.get_updates(offset=update.update_id + 1) == ()


async def test_an_old_offset_confirms_nothing_once_ids_restart(bot, hear, playground, anna):
    anna.start()
    [old] = await hear()
    playground.updates.restart_ids()
    anna.start()
    [new] = await bot.get_updates(offset=old.update_id + 1)
    assert new.update_id < old.update_id
    assert await bot.get_updates(offset=old.update_id + 1) == (new,)
    assert await bot.get_updates(offset=new.update_id + 1) == ()


async def test_a_tap_holds_its_one_answer(hear, anna, hand):
    tap = anna.tap(hand, "A♥")
    query = (await hear())[0].callback_query
    assert (query.data, query.from_user.id, tap.answered) == ("card", anna.id, False)
    with pytest.raises(BadRequest, match="too_long"):
        await query.answer("a" * 201)
    for url in ("https://t.me/OtherBot?start=a", "https://t.me/BriscolaBot?start=a:b"):
        with pytest.raises(BadRequest, match="Url_invalid"):
            await query.answer(url=url)
    await query.answer("a" * 200, show_alert=True, url="https://t.me/BriscolaBot?start=seat")
    await tap.wait()
    assert (tap.text, tap.show_alert, tap.start_value) == ("a" * 200, True, "seat")
    with pytest.raises(BadRequest, match="too old"):
        await query.answer()


async def test_an_answer_is_late_after_15_seconds(bot, anna, hand, clock):
    first, second = anna.tap(hand, "A♥"), anna.tap(hand, "A♥")
    clock.time += 15
    await bot.answer_callback_query(first.id)
    clock.time += 1
    with pytest.raises(BadRequest, match="too old"):
        await bot.answer_callback_query(second.id)


async def test_a_forged_tap_may_come_with_an_inaccessible_message(hear, anna, hand):
    anna.tap_data(hand, "nonsense", inaccessible=True)
    query = (await hear())[0].callback_query
    assert query.data == "nonsense"
    assert not query.message.is_accessible


async def test_a_webhook_gets_a_chats_updates_in_order_until_it_says_200(bot, anna):
    posts = asyncio.Queue()
    statuses = iter([500, 200, 200])

    async def receive(request):
        secret = request.headers["X-Telegram-Bot-Api-Secret-Token"]
        posts.put_nowait((secret, (await request.json())["message"]["text"]))
        return web.Response(status=next(statuses))

    async with RawTestServer(receive) as server:
        anna.say(anna.chat, "a")
        anna.say(anna.chat, "b")
        await bot.set_webhook(str(server.make_url("/")), secret_token="s")
        assert [await posts.get() for _ in range(3)] == [("s", "a"), ("s", "a"), ("s", "b")]
        with pytest.raises(Conflict, match="webhook is active"):
            await bot.get_updates()
        assert (await bot.get_webhook_info()).pending_update_count == 0
        await bot.delete_webhook()
    anna.say(anna.chat, "c")
    assert [update.message.text for update in await bot.get_updates()] == ["c"]


async def test_a_webhook_gets_no_more_connections_than_it_allows(bot, playground):
    posts, release = asyncio.Queue(), asyncio.Event()

    async def receive(request):
        posts.put_nowait(request.path)
        await release.wait()
        return web.Response()

    async with RawTestServer(receive) as server:
        for name in "ABC":
            playground.add_person(name).start()
        await bot.set_webhook(str(server.make_url("/")), max_connections=2)
        await posts.get()
        await posts.get()
        await bot.get_me()
        assert posts.empty()
        release.set()
        await posts.get()
        await bot.delete_webhook()


async def test_a_webhook_must_be_on_loopback(bot):
    with pytest.raises(BadRequest, match="loopback"):
        await bot.set_webhook("https://bot.invalid/hook")
    assert (await bot.get_webhook_info()).url == ""


async def test_a_refused_update_waits_ever_longer_until_the_webhook_is_removed(
    bot, playground, clock, anna
):
    posted_at, began = [], clock.time

    async def refuse(_):
        posted_at.append(clock.time - began)
        return web.Response(status=502)

    async with RawTestServer(refuse) as server:
        url = str(server.make_url("/"))
        anna.say(anna.chat, "a")
        await bot.set_webhook(url)
        for second in range(370):
            clock.time = began + second
            await until(lambda: not playground.webhook.is_busy)
        assert posted_at == [0, 0, 2, 6, 14, 30, 62, 126, 246, 366]

        await bot.set_webhook(url)
        assert not playground.webhook.is_busy
        await bot.delete_webhook()
        await bot.set_webhook(url)
        await until(lambda: 369 in posted_at)
        await bot.delete_webhook()


@pytest.mark.parametrize(("refused", "taken"), [("A", ["B", "C"]), ("AB", [])])
async def test_one_connection_lets_others_pass_one_refused_update_but_not_two(
    bot, playground, refused, taken
):
    names = []

    async def receive(request):
        if (name := (await request.json())["message"]["from"]["first_name"]) in refused:
            return web.Response(status=502)
        names.append(name)
        return web.Response()

    async with RawTestServer(receive) as server:
        for name in "ABC":
            playground.add_person(name, started=True).start()
        await bot.set_webhook(str(server.make_url("/")), max_connections=1)
        await until(lambda: not playground.webhook.is_busy)
        await bot.delete_webhook()
    assert names == taken
