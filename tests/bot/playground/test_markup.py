from random import Random

import pytest
from telegram.error import BadRequest

from bot.playground import links


@pytest.fixture
def send(bot, anna):
    return lambda html: bot.send_message(anna.id, html, parse_mode="HTML")


def spans(message):
    return [(entity.type, words) for entity, words in message.parse_entities().items()]


async def test_entities_are_measured_in_utf16_after_trimming(send, anna):
    html = "\n 🃏 <b>a<i>😀</i></b> &lt;&amp;&#9829;&nbsp; & > "
    sent = await send(html)
    assert sent.text == "🃏 a😀 <&♥&nbsp; & >"
    assert [(e.type, e.offset, e.length) for e in sent.entities] == [
        ("bold", 3, 3),
        ("italic", 4, 2),
    ]
    assert anna.chat.last.html == html


@pytest.mark.parametrize(
    ("html", "kind"),
    [
        ("<B>x</b>", "bold"),
        ("<code>x</code>", "code"),
        ("<blockquote>x</blockquote>", "blockquote"),
        ("<blockquote expandable>x</blockquote>", "expandable_blockquote"),
        ("<a href='https://t.me/c/1/2'>x</a>", "text_link"),
    ],
)
async def test_each_tag_gives_its_entity(send, html, kind):
    assert spans(await send(html)) == [(kind, "x")]


async def test_a_user_link_mentions_a_known_person_and_nobody_else(send, bruno):
    sent = await send(f'<a href="tg://user?id={bruno.id}">B</a> <a href="tg://user?id=1">?</a>')
    assert [entity.user.id for entity in sent.entities] == [bruno.id]


@pytest.mark.parametrize(
    ("html", "reason"),
    [
        ("è>_< hi", 'unsupported start tag "" at byte offset 4'),
        ("a<br>b", 'unsupported start tag "br"'),
        ("a <b", "unclosed start tag"),
        ('<a href="x>y</a>', "unclosed start tag"),
        ("<b>a", 'find end tag corresponding to start tag "b"'),
        ("a</b>", "unexpected end tag"),
        ("<b>a</b", "unclosed end tag"),
        ("<b><i>a</b></i>", 'expected "</i>", found "</b>"'),
        ("&#xD83D;", "invalid unicode"),
    ],
)
async def test_bad_markup_is_refused_with_its_cause(send, html, reason):
    with pytest.raises(BadRequest, match=f"(?i)can't parse entities.*{reason}"):
        await send(html)


async def test_markup_is_plain_text_without_a_parse_mode(bot, anna):
    assert (await bot.send_message(anna.id, "<b>")).text == "<b>"


@pytest.mark.parametrize(
    ("kind", "link"),
    [
        ("hashtag", "#juve"),
        ("cashtag", "$LUCA"),
        ("url", "🍕.ws"),
        ("url", "1.1.1.1"),
        ("url", "https://bar.it/sport?a=1"),
        ("url", "tg://settings"),
        ("email", "anna@bar.it"),
        ("mention", "@anna"),
        ("bot_command", "/leave"),
    ],
)
async def test_plain_text_becomes_a_link_by_itself_but_not_in_code(send, kind, link):
    assert spans(await send(f"😀 Luca {link}.")) == [(kind, link)]
    assert spans(await send(f"<code>{link}</code>")) == [("code", link)]


@pytest.mark.parametrize(
    "text", ["#1", "$5", "$Luca", "G.B. Re", "7.50", "1.1.1.256", "ok.It", "2/3"]
)
async def test_other_signs_stay_text(send, text):
    assert spans(await send(text)) == []


def test_the_quick_look_for_links_misses_no_kind():
    random = Random(1)
    pieces = [*"./@#$:- 1é🍕", "it", "LUCA", "1.1", "tg", "://", "4111111", "anna@bar"]
    texts = ["".join(random.choices(pieces, k=random.randint(2, 6))) for _ in range(5000)]
    in_full = {text: [found.lastgroup for found in links._LINK.finditer(text)] for text in texts}

    assert {kind for kinds in in_full.values() for kind in kinds} == set(links._PATTERNS)
    assert {text: [kind for kind, *_ in links.find_links(text)] for text in texts} == in_full
