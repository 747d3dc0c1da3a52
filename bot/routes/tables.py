"""Tables, settings and help."""

from bot.handlers import guide, intents, leaving, lobby, play, settings
from bot.handlers.request import Routes
from bot.screens import actions
from bot.screens.prompts import INTENT_LINK
from bot.screens.table import HAND_LINK
from bot.services import ending, housekeeping
from bot.services import play as turns
from bot.services.timers import TableTimer

ROUTES = Routes(
    commands={
        "start": intents.start,
        "play": lobby.play,
        "join": lobby.join_oldest,
        "hand": play.hand,
        "leave": leaving.leave,
        "cancel": leaving.cancel,
        "rules": guide.rules,
        "settings": settings.settings,
        "help": guide.show_help,
    },
    actions={
        actions.RunCommand: intents.run_command,
        actions.ActAsMe: intents.act_as_me,
        actions.Dismiss: leaving.dismiss,
        actions.Join: lobby.join,
        actions.AddComputer: lobby.add_computer,
        actions.RemoveComputers: lobby.remove_computers,
        actions.ShowFormats: lobby.show_formats,
        actions.SetFormat: lobby.set_format,
        actions.Rematch: lobby.ask_for_rematch,
        actions.PickSolo: lobby.pick_solo,
        actions.StartSolo: lobby.start_solo,
        actions.SetSoloLevel: lobby.set_solo_level,
        actions.Leave: leaving.leave_table,
        actions.Close: leaving.close_table,
        actions.PlayCard: play.play_card,
        actions.ComeBack: play.come_back,
        actions.InviteSubstitute: play.invite_substitute,
        actions.TakeSeat: play.take_seat,
        actions.Concede: play.concede,
        actions.SendSignal: play.send_signal,
        actions.AskHint: play.hint,
        actions.ShowRules: guide.turn_page,
        actions.SetLanguage: settings.set_language,
        actions.SetDeck: settings.set_deck,
        actions.SetOption: settings.set_option,
        actions.UseClubRules: settings.use_club_rules,
        actions.SetClock: settings.set_clock,
        actions.SetOrganisers: settings.set_organisers,
    },
    links={
        INTENT_LINK: intents.follow_intent,
        HAND_LINK: play.follow_hand_link,
    },
    things_to_leave=(leaving.tables_to_leave,),
    things_to_cancel=(leaving.tables_to_close,),
    deadlines={
        TableTimer.TURN: turns.time_runs_out,
        TableTimer.REMINDER: turns.remind,
        TableTimer.COMPUTER: turns.computer_plays,
        TableTimer.NEXT_DEAL: turns.deal_again,
        TableTimer.EXPIRY: ending.expire,
        TableTimer.FORFEIT: ending.forfeit_absent_side,
        housekeeping.PRUNE: housekeeping.prune,
    },
)
