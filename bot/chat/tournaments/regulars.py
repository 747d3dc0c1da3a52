"""The offers to merge a mistyped guest with a regular, and to join a guest to a member."""

from collections.abc import Sequence

from bot.chat.tournaments.audience import in_group, news_for_people, organisers_of
from bot.chat.tournaments.buttons import AskToMerge, Organise
from bot.chat.tournaments.namesakes import Namesakes
from bot.chat.tournaments.news import Heading, PlayerNames
from bot.chat.tournaments.partners import FullName
from bot.chat.ui.buttons import Action, Dismiss
from bot.chat.ui.notice import Choice, Joined, Notice, say
from bot.chat.ui.request import Request
from bot.chat.ui.screen import Destination, kept_screen, show, show_privately
from bot.services import events
from bot.services.tournaments import access, merging
from bot.services.tournaments.guests import Added, Listed
from bot.services.work import Work


class AnswerJoining(Action, code="TJ"):
    """Says whether the member who taps it is that guest."""

    tournament: int
    guest: int
    accepts: bool


async def ask_about_names(
    request: Request, tournament: int, listed: Sequence[Listed], added: Added
) -> None:
    """Follows the answer to a list. A chat has one question on namesakes, so older lines stay."""
    for guest, known in added.slips.items():
        await request.send(_merge_offer(tournament, guest, known))
    if added.namesakes:
        question = Namesakes(tournament=tournament)
        earlier = await kept_screen(request.work.tx, question, request.origin.chat_id) or question
        lines = dict.fromkeys((*(listed[n] for n in added.namesakes), *earlier.listed))
        await request.send(Namesakes(tournament=tournament, listed=tuple(lines)))


def _merge_offer(tournament: int, guest: int, known: int) -> Notice:
    new, old = PlayerNames.of(tournament, guest), PlayerNames.of(tournament, known)
    merge = Organise.of(tournament, merging.MergeGuests(guest=guest, into=known))
    yes = Choice.of(say("Yes, merge them"), merge.but(confirmed=0))
    return Notice(
        words=say(
            "❓ Is {new} the same person as {known}? Then their results go together, as {known}.",
            new=new,
            known=old,
        ),
        choices=((yes, Choice.of(say("No"), Dismiss())),),
    )


async def ask_to_merge(request: Request, action: AskToMerge) -> None:
    state = await access.as_organiser(request.work, request, action.tournament)
    merge = merging.MergeGuests(guest=action.guest, into=action.into)
    await merge.checked(request.work, state)
    await request.send(_merge_offer(state.id, action.guest, action.into))


async def looks_known(work: Work, event: events.GuestLooksKnown) -> None:
    offer = _merge_offer(event.state.id, event.guest_id, event.known_id)
    await show_privately(work, offer, [event.organiser_id])


async def joining_offered(work: Work, event: events.JoiningOffered) -> None:
    state, member = event.state, event.member
    question = say(
        "{member}, did you play here as the guest {name}? If so, those results become yours.",
        member=FullName(person=member.id),
        name=PlayerNames.of(state.id, event.guest_id),
    )
    yes = AnswerJoining(tournament=state.id, guest=event.guest_id, accepts=True)
    answers = Choice.of(say("Yes, that's me"), yes), Choice.of(say("No"), yes.but(accepts=False))
    notice = Notice(
        words=Joined(parts=(question, Heading(tournament=state.id))),
        choices=(answers,),
        owner=None if member.reachable else member.id,
    )
    to = Destination(member.id) if member.reachable else in_group(state.tournament)
    await show(work, notice, to)


async def answer_joining(request: Request, action: AnswerJoining) -> None:
    work = request.work
    state = await access.as_follower(work, request, action.tournament)
    await merging.answer_offer(work, request, state, action.guest, accepts=action.accepts)
    member, guest = FullName(person=request.person.id), PlayerNames.of(state.id, action.guest)
    if action.accepts:
        words = say("✅ The guest's results now belong to {member}.", member=member)
    else:
        words = say("{member} is not the guest {name}.", member=member, name=guest)
    await request.show(Notice(words=words))
    await news_for_people(work, state, set(organisers_of(state)) - {request.person.id}, words)
