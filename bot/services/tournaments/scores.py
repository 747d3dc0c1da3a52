"""Scores that people give: an organiser's results and corrections, and players' reports."""

from collections.abc import Mapping

from bot.services import errors, events
from bot.services.tournaments.access import check_tournament_limit
from bot.services.tournaments.advance import apply
from bot.services.tournaments.organiser import Job, OrganiserAction, Revision
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.bracket import BoutId, EntryId, Pairing, Status
from engine.bracket.errors import AlreadyPlayed
from engine.competition import Competition
from storage.tournaments.log import ActionKind, Detail, LoggedScore
from storage.tournaments.reports import Report
from storage.tournaments.tournaments import Phase

Scores = Mapping[EntryId, int]


class EnterResult(OrganiserAction):
    """The caller has asked twice if the score is not a usual one."""

    kind = ActionKind.RESULT
    bout: BoutId
    scores: dict[EntryId, int]

    async def apply(self, job: Job) -> None:
        after = job.competition.record(self.bout, self.scores)
        entries = job.competition.pairing(self.bout).entries
        players = job.state.players_of(entries)
        await job.log(
            self.kind, detail=Detail(scores=(_logged(after, self.bout),)), players=players
        )
        await apply(job.work, job.tournament, after)


class CorrectResult(OrganiserAction):
    """Replaces a played result or a forfeit, and whatever depended on it."""

    kind = ActionKind.CORRECT
    works_after_the_end = True
    bout: BoutId
    scores: dict[EntryId, int]

    async def apply(self, job: Job) -> None:
        work, before = job.work, job.competition
        preview = await preview_correction(work, job.state, self.bout, self.scores)
        after, pairing = preview.competition, before.pairing(self.bout)
        played = tuple(p for e in pairing.entries for p in job.state.side_in(pairing, e).players)
        both = Detail(scores=(_logged(before, self.bout), _logged(after, self.bout)))
        await job.log(self.kind, detail=both, players=played)
        affected = job.state.players_of(e for p in (pairing, *preview.unmade) for e in p.entries)
        decision = events.Decision(job.organiser.id, self.kind, (), preview.struck_off)
        state = await apply(work, job.tournament, after, decision)
        await work.emit(
            events.ResultCorrected(state, after.pairing(self.bout), job.organiser.id, affected)
        )
        await preview.free_places(work, state)


async def preview_correction(
    work: Work, state: TournamentState, bout: BoutId, scores: Scores
) -> Revision:
    """Raises whatever `CorrectResult` would."""
    if state.tournament.phase is Phase.CANCELLED:
        raise errors.TournamentOver
    before, played = state.competition, await work.tx.bout_tables.with_a_card_played(state.id)
    try:
        after = before.correct(bout, scores, played)
    except AlreadyPlayed as error:
        raise errors.CorrectionTooLate(state.id, error.bout) from None
    if before.is_finished and not after.is_finished:
        await check_tournament_limit(work, state.tournament.group)
    return Revision.of(state, bout, after)


def has_score(competition: Competition, bout: BoutId, scores: Scores) -> bool:
    """Whether the match already has just this result."""
    pairing = competition.pairing(bout)
    is_played = pairing.status is Status.PLAYED
    return is_played and competition.score(bout) == tuple(map(scores.get, pairing.entries))


def reportable(state: TournamentState) -> list[Pairing]:
    """The matches that a score can be given for: those at a table first, then the earliest."""
    if not state.tournament.is_live or state.competition.before_start:
        return []
    seated = [state.competition.pairings[match] for match in state.calls]
    others = (p for p in state.competition.reportable if p.id not in state.calls)
    return [*seated, *sorted(others, key=lambda p: p.status is not Status.IN_PLAY)]


def correctable(state: TournamentState) -> list[Pairing]:
    """The matches that have a result, the latest round first."""
    pairings = reversed([*state.competition.pairings.values()])
    return [p for p in pairings if p.is_decided and len(p.entries) == 2]


def own_matches(state: TournamentState, person_id: int) -> list[Pairing]:
    """Those whose score the person may report."""
    standing = state.competition.live_players.get(person_id)
    if standing is None or not state.tournament.cards:
        return []
    return [pairing for pairing in reportable(state) if standing.entry.id in pairing.entries]


def needs_organiser(state: TournamentState, reports: list[Report]) -> bool:
    """The sides disagree, or none of the opponents can be asked."""
    return reports[0].disputed or not state.reachable(state.players_of([reports[0].opponent]))


async def report(
    work: Work, state: TournamentState, person_id: int, bout: BoutId, scores: Scores
) -> bool:
    """A player gives their side's word. Returns whether that made it the result."""
    pairing, own, other = _own_match(state, person_id, bout)
    with state.refusing(person_id):
        after = state.competition.record(bout, scores)
    known = {r.entry: r for r in (await work.tx.reports.of(state.id)).get(bout, ())}
    theirs = known.get(other)
    if theirs and theirs.scores == scores:
        await apply(work, state.tournament, after)
        return True
    is_disputed = theirs is not None or any(r.disputed for r in known.values())
    mine = Report(bout, own, other, scores[own], scores[other], is_disputed)
    if mine != known.get(own):
        await work.tx.reports.put(
            state.id, mine, *([theirs._replace(disputed=True)] if theirs else [])
        )
        await work.emit(events.ScoreReported(state, pairing, own))
    return False


async def answer_report(
    work: Work,
    state: TournamentState,
    person_id: int,
    bout: BoutId,
    scores: Scores,
    *,
    agrees: bool,
) -> None:
    """Confirms or disputes the opponents' report, if it still says this."""
    pairing, own, other = _own_match(state, person_id, bout)
    reports = (await work.tx.reports.of(state.id)).get(bout, ())
    theirs = next((r for r in reports if r.entry == other and r.scores == scores), None)
    if theirs is None:
        raise errors.ReportChanged
    if agrees:
        await report(work, state, person_id, bout, scores)
    elif not theirs.disputed:
        await work.tx.reports.put(state.id, theirs._replace(disputed=True))
        await work.emit(events.ScoreReported(state, pairing, own))


async def close_reports(
    work: Work, event: events.BracketChanged | events.TournamentCancelled
) -> None:
    """Drops the reports of matches that are decided, or have other entries now."""
    state = event.state
    if not state.tournament.cards:
        return
    for match, reports in (await work.tx.reports.of(state.id)).items():
        pairing = state.competition.pairings.get(match) if state.tournament.is_live else None
        if not pairing or pairing.is_decided or set(pairing.entries) != set(reports[0].scores):
            await work.tx.reports.remove(state.id, match)
            await work.emit(events.ReportClosed(state, match))


def _own_match(
    state: TournamentState, person_id: int, bout: BoutId
) -> tuple[Pairing, EntryId, EntryId]:
    """The match, the person's entry and the other one."""
    pairing = next((p for p in own_matches(state, person_id) if p.id == bout), None)
    if pairing is None:
        raise errors.NothingToReport
    own, other = sorted(pairing.entries, key=lambda e: person_id not in state.players_of([e]))
    return pairing, own, other


def _logged(competition: Competition, bout: BoutId) -> LoggedScore:
    by_forfeit = bool(competition.pairing(bout).forfeited)
    return LoggedScore(score=competition.score(bout), by_forfeit=by_forfeit)
