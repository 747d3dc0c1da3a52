"""Records, reviews, rankings and privacy."""

from bot.handlers import look_back, privacy, stats
from bot.handlers.request import Routes
from bot.screens import afterwards_actions as actions
from bot.services import events, ranking, review

ROUTES = Routes(
    commands={"stats": stats.stats, "privacy": privacy.privacy},
    actions={
        actions.GetRecord: look_back.get_record,
        actions.LookBack: look_back.look_back,
        actions.Step: look_back.step,
        actions.AskReview: look_back.ask_review,
        actions.ShowStats: stats.show_stats,
        actions.ExportData: privacy.export,
        actions.EraseData: privacy.erase,
    },
    deadlines={review.REVIEW: review.judge},
    listeners=(
        (events.TableEnded, ranking.count_match),
        (events.TableReopened, ranking.take_back_match),
        (events.TournamentEnded, ranking.count_tournament),
        (events.TournamentReopened, ranking.take_back_tournament),
    ),
)
