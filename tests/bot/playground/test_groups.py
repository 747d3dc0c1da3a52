import pytest
from telegram.error import BadRequest, ChatMigrated, Forbidden


def texts(updates):
    return [update.effective_message.text for update in updates]


async def test_privacy_mode_passes_only_what_is_meant_for_the_bot(bot, hear, group, anna):
    await bot.send_message(group.id, "a table")
    for text in ("hello", "try /play", "/play@OtherBot", "/PLAY@briscolabot  5", "/play"):
        anna.say(group, text)
    anna.say(group, "nice", reply_to=group.last)
    updates = await hear()
    assert texts(updates) == ["/PLAY@briscolabot  5", "/play", "nice"]
    assert [update.message.id for update in updates] == [5, 6, 7]


async def test_an_admin_bot_hears_everything(hear, group, anna):
    group.promote_bot()
    anna.say(group, "hello")
    promotion, chatter = await hear()
    assert promotion.my_chat_member.new_chat_member.status == "administrator"
    assert chatter.message.text == "hello"


async def test_strictly_a_bare_command_goes_to_the_last_bot_to_post(
    bot, hear, playground, group, anna
):
    playground.strict_privacy = True
    anna.say(group, "/one")
    await bot.send_message(group.id, "a")
    anna.say(group, "/two")
    playground.add_person("Other", is_bot=True).say(group, "/three@BriscolaBot")
    anna.say(group, "/four")
    assert texts(await hear()) == ["/two"]


async def test_typed_text_has_its_entities_and_an_edit_comes_as_one(hear, group, anna, bruno):
    said = anna.say(group, "/register 😀 @carla Bruno", mention=bruno)
    anna.edit(said, "/play")
    first, second = await hear()
    assert list(first.message.parse_entities().values()) == ["/register", "@carla", "Bruno"]
    assert first.message.entities[-1].user.id == bruno.id
    assert second.edited_message.text == "/play"


@pytest.mark.parametrize(
    ("disguise", "user"), [("admin", 1087968824), ("channel", 136817688), ("forward", 777000)]
)
async def test_a_disguised_sender_hides_the_person(hear, group, anna, disguise, user):
    anna.say(group, "/play", disguise=disguise)
    [update] = await hear()
    assert update.effective_user.id == user
    assert update.message.sender_chat


async def test_a_reply_has_a_thread_id_that_is_no_topic(bot, hear, group, anna, bruno):
    first = bruno.say(group, "hello")
    anna.say(group, "/register", reply_to=first)
    [update] = await hear()
    assert (update.message.message_thread_id, update.message.is_topic_message) == (first.id, None)
    with pytest.raises(BadRequest, match="thread not found"):
        await bot.send_message(group.id, "a", message_thread_id=first.id)


async def test_a_topic_takes_messages_until_it_is_closed_or_deleted(bot, hear, playground, anna):
    forum = playground.add_group("Club", [anna], forum=True)
    topic = forum.add_topic("Cards")
    anna.say(forum, "/play", topic=topic)
    command = (await hear())[-1].message
    assert command.is_topic_message
    assert command.reply_to_message.forum_topic_created
    await bot.send_message(forum.id, "a", message_thread_id=command.message_thread_id)
    assert forum.last.thread == topic
    forum.close_topic(topic)
    with pytest.raises(BadRequest, match="Topic_closed"):
        await bot.send_message(forum.id, "a", message_thread_id=topic)
    forum.reopen_topic(topic)
    await bot.send_message(forum.id, "a", message_thread_id=topic)
    forum.delete_topic(topic)
    assert forum.messages == []
    with pytest.raises(BadRequest, match="thread not found"):
        await bot.send_message(forum.id, "a", message_thread_id=topic)


async def test_a_migrated_group_points_to_its_new_id(bot, hear, playground, anna):
    old = playground.add_group("Bar", [anna], supergroup=False)
    sent = await bot.send_message(old.id, "a")
    new = old.migrate()
    joined, *told = await hear()
    change = joined.my_chat_member
    assert (change.chat.id, change.old_chat_member.status) == (new.id, "left")
    welcome, farewell = (update.message for update in told)
    assert (farewell.chat_id, farewell.migrate_to_chat_id) == (old.id, new.id)
    assert (welcome.chat_id, welcome.migrate_from_chat_id) == (new.id, old.id)
    with pytest.raises(ChatMigrated) as moved:
        await bot.send_message(old.id, "b")
    with pytest.raises(BadRequest, match="can't be edited"):
        await sent.edit_text("b")
    assert (await bot.send_message(moved.value.new_chat_id, "b")).chat.type == "supergroup"


async def test_only_a_supergroup_numbers_its_messages_in_a_row(bot, playground, group, anna):
    basic = playground.add_group("Bar", [anna], supergroup=False)
    for chat in (basic, anna.chat, group) * 2:
        await bot.send_message(chat.id, "a")
    assert [list(chat.by_id) for chat in (basic, anna.chat, group)] == [[1, 3], [2, 4], [1, 2]]


async def test_the_bot_is_told_when_it_is_added_and_removed(bot, hear, playground, anna):
    group = playground.add_group("Bar", [anna], with_bot=False)
    with pytest.raises(Forbidden, match="not a member"):
        await bot.send_message(group.id, "a")
    group.add_bot()
    group.remove_bot()
    anna.say(group, "/play")
    added, welcome, farewell, removed = await hear()
    assert added.my_chat_member.new_chat_member.status == "member"
    assert welcome.message.new_chat_members[0].id == farewell.message.left_chat_member.id == bot.id
    assert removed.my_chat_member.new_chat_member.status == "kicked"
    with pytest.raises(Forbidden, match="kicked"):
        await bot.send_message(group.id, "a")
    group.disband()
    with pytest.raises(Forbidden, match="group chat was deleted"):
        await bot.send_message(group.id, "a")


async def test_a_restricted_bot_sends_only_what_it_may(bot, hear, group):
    group.forbid_photos()
    await bot.send_message(group.id, "a")
    with pytest.raises(BadRequest, match="enough rights to send photos"):
        await bot.send_photo(group.id, b"a")
    group.mute_bot()
    with pytest.raises(BadRequest, match="enough rights to send text"):
        await bot.send_message(group.id, "a")
    rights = [update.my_chat_member.new_chat_member for update in await hear()]
    assert [each.can_send_messages for each in rights] == [True, False]
    group.unrestrict_bot()
    await bot.send_message(group.id, "b")


async def test_members_can_be_asked_about_unless_that_takes_an_admin(
    bot, hear, playground, group, anna, bruno
):
    group.admins.add(bruno)
    admins = await bot.get_chat_administrators(group.id)
    assert [(each.user.id, each.status) for each in admins] == [
        (anna.id, "creator"),
        (bruno.id, "administrator"),
    ]
    group.remove(bruno)
    assert (await hear())[0].message.left_chat_member.id == bruno.id
    assert (await bot.get_chat_member(group.id, bruno.id)).status == "left"
    playground.members_need_admin = True
    with pytest.raises(BadRequest, match="admin_required"):
        await bot.get_chat_member(group.id, anna.id)
