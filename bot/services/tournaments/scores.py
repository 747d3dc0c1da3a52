"""Scores that people give: an organiser's results and corrections, and players' reports."""

from bot.services import errors, events
from bot.services.tournaments.advance import apply
from bot.services.tournaments.organiser import Job, OrganiserAction
from bot.services.tournaments.revisions import Revision
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.tournament import Competition, EntryId, Match, MatchId, Players, Scores, Status
from engine.tournament.errors import AlreadyPlayed
from storage.database import Transaction
from storage.tournaments.log import ActionKind, Detail, LoggedScore
from storage.tournaments.reports import Report


class EnterResults(OrganiserAction):
    """This action gives matches their first results. The caller has asked about unusual ones."""

    kind = ActionKind.RESULT
    scores: dict[MatchId, Scores]

    async def apply(self, job: Job) -> None:
        after = job.competition.record_all(self.scores)
        for match in self.scores:
            players = job.state.players_of(job.competition.match(match).entries)
            await job.log(
                self.kind, detail=Detail(scores=(_logged(after, match),)), players=players
            )
        await apply(job.work, job.tournament, after)
        await job.work.tx.calls.put_last(job.state.id, self.scores)  # Undo offers the last given.


class CorrectResult(Revision):
    """This action replaces a played result or a forfeit, and whatever depended on it."""

    kind = ActionKind.CORRECT
    works_after_the_end = True
    match: MatchId
    scores: Scores

    async def revised(self, tx: Transaction, state: TournamentState) -> Competition:
        if not state.competition.match(self.match).is_decided:
            raise errors.TournamentMovedOn
        played = await tx.match_tables.with_a_card_played(state.id)
        try:
            return state.competition.set_result(self.match, self.scores, played)
        except AlreadyPlayed as error:
            raise errors.CorrectionTooLate(state.id, error.match) from None

    async def apply(self, job: Job) -> None:
        before, preview = job.competition, await self.preview(job.work, job.state)
        after, match = preview.competition, before.match(self.match)
        both = Detail(scores=(_logged(before, self.match), _logged(after, self.match)))
        await job.log(self.kind, detail=both, players=match.lineup)
        affected = job.state.players_in((match, *preview.unmade))
        decision = events.Decision(job.organiser.id, self.kind, (), preview.struck_off)
        state = await preview.carry_out(job, decision)
        await job.work.emit(
            events.ResultCorrected(state, after.match(self.match), job.organiser.id, affected)
        )


def has_score(match: Match, scores: Scores) -> bool:
    """Returns whether the match already has just this result."""
    return match.result is not None and match.result.scores == tuple(
        map(scores.get, match.side_ids)
    )


def reportable(state: TournamentState) -> list[Match]:
    """Returns the matches that may be given a score: those at a table, then the earliest."""
    if not state.tournament.is_live or state.competition.before_start:
        return []
    seated = [state.competition.matches[match] for match in state.calls]
    others = (m for m in state.competition.reportable if m.id not in state.calls)
    return [*seated, *sorted(others, key=lambda p: p.status is not Status.IN_PLAY)]


def correctable(state: TournamentState) -> list[Match]:
    """Returns the matches that have a result, the latest round first."""
    matches = reversed([*state.competition.matches.values()])
    return [m for m in matches if m.is_decided and m.is_complete]


def own_matches(state: TournamentState, person_id: int) -> list[Match]:
    """Returns the matches whose score the person may report."""
    progress = state.competition.live_players.get(person_id)
    if progress is None or not state.tournament.cards:
        return []
    return [match for match in reportable(state) if progress.entry.id in match.entries]


def needs_organiser(state: TournamentState, reports: list[Report]) -> bool:
    """Returns whether the sides disagree, or none of the opponents can be asked."""
    return reports[0].disputed or not state.reachable(opponents_in(state, reports[0]))


def opponents_in(state: TournamentState, report: Report) -> Players:
    """Returns the players who may confirm the report."""
    sides = state.competition.matches[report.match].sides
    others = (entry for side in sides if side.id != report.entry for entry in side.entries)
    return tuple(p for p in state.players_of(others) if p in state.competition.live_players)


async def report(
    work: Work, state: TournamentState, person_id: int, match_id: MatchId, scores: Scores
) -> bool:
    """Takes a player's word for their side, and returns whether that made it the result."""
    match, own = _own_match(state, person_id, match_id)
    with state.refusing(person_id):
        after = state.competition.record(match_id, scores)
    known = {r.entry: r for r in (await work.tx.reports.of(state.id)).get(match_id, ())}
    theirs = [report for report in known.values() if report.entry != own]
    if any(report.scores == scores for report in theirs):
        await apply(work, state.tournament, after)
        return True
    is_disputed = bool(theirs) or any(r.disputed for r in known.values())
    mine = Report(match_id, own, scores, is_disputed)
    if mine != known.get(own):
        await work.tx.reports.put(state.id, mine, *(r._replace(disputed=True) for r in theirs))
        await work.emit(events.ScoreReported(state, match, own))
    return False


async def answer_report(
    work: Work,
    state: TournamentState,
    person_id: int,
    match_id: MatchId,
    scores: Scores,
    *,
    agrees: bool,
) -> None:
    """Confirms or disputes the opponents' report, if it still says this."""
    match, own = _own_match(state, person_id, match_id)
    reports = (await work.tx.reports.of(state.id)).get(match_id, ())
    theirs = next((r for r in reports if r.entry != own and r.scores == scores), None)
    if theirs is None:
        raise errors.ReportChanged
    if agrees:
        await report(work, state, person_id, match_id, scores)
    elif not theirs.disputed:
        await work.tx.reports.put(state.id, theirs._replace(disputed=True))
        await work.emit(events.ScoreReported(state, match, own))


async def close_reports(
    work: Work, event: events.CompetitionChanged | events.TournamentCancelled
) -> None:
    """Drops the reports of matches that are decided, or have other entries now."""
    state = event.state
    if not state.tournament.cards:
        return
    before = event.before.matches if isinstance(event, events.CompetitionChanged) else {}
    for match_id, reports in (await work.tx.reports.of(state.id)).items():
        old, match = before.get(match_id), state.competition.matches.get(match_id)
        if not (old and match) or match.is_decided or set(match.meeting) != set(old.meeting):
            await work.tx.reports.remove(state.id, match_id)
            await work.emit(events.ReportClosed(state, match_id, reports[0].disputed))


def _own_match(state: TournamentState, person_id: int, match_id: MatchId) -> tuple[Match, EntryId]:
    """Returns the match, and the id of the person's side in it."""
    match = next((m for m in own_matches(state, person_id) if m.id == match_id), None)
    if match is None:
        raise errors.NothingToReport
    return match, match.side_of(state.competition.live_players[person_id].entry.id).id


def _logged(competition: Competition, match_id: MatchId) -> LoggedScore:
    match = competition.match(match_id)
    return LoggedScore(score=competition.score(match) or None, by_forfeit=bool(match.forfeits))
