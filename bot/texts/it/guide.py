from bot.texts.en.guide import Guide
from bot.texts.markup import bold


class ItalianGuide(Guide):
    short_description = "La briscola con gli amici, direttamente nel tuo gruppo."
    description = (
        "Gioca a briscola nel tuo gruppo, coppia contro coppia, con le carte in privato. "
        "Organizza il torneo del circolo, o allenati contro il computer."
    )
    hello_group = f"🃏 Si gioca a {bold('briscola')}! Apri un tavolo: le carte arrivano in privato."
    hello_person = (
        f"🃏 {bold('Briscola')}: gioca subito col computer, o con gli amici in un gruppo."
    )
    play_computer = "🤖 Gioca col computer"
    add_to_group = "👥 Aggiungimi a un gruppo"
    tournament = "🏆 Torneo"
    rules = "📖 Regole"
    settings = "⚙️ Impostazioni"
    help_title = "Per ogni cosa c'è un pulsante. Queste sono le scorciatoie:"
    card_order = "Dalla più forte"
    points = "punti"
    on = "sì"
    off = "no"
    group_plays_with = "In questo gruppo si gioca così"
    private_games_use = "Contro il computer si gioca così"

    def command(self, name: str) -> str:
        return {
            "play": "Apri un tavolo",
            "join": "Siediti al tavolo",
            "hand": "Rimandami le carte",
            "leave": "Lascia un tavolo o un torneo",
            "cancel": "Chiudi un tavolo o un torneo",
            "tournament": "Apri un torneo",
            "register": "Iscriviti con un compagno",
            "reenter": "Rientra dopo una sconfitta",
            "bracket": "Mostra il tabellone",
            "stats": "Classifica e statistiche",
            "rules": "Come si gioca",
            "settings": "Lingua, carte e regole",
            "privacy": "Quali dati conservo",
            "help": "Tutti i comandi",
        }[name]

    def cards_page(self, order: str) -> str:
        return (
            f"{bold('Le carte')}\n"
            "Quaranta carte, quattro semi, 120 punti. Dalla più forte, con i loro punti:\n"
            f"{order}\nVince la partita chi fa 61. Sul 60–60 è patta."
        )

    def trick_page(self) -> str:
        return (
            f"{bold('La mano')}\n"
            "Hai tre carte. Un'altra resta scoperta sotto il mazzo: il suo seme è la briscola.\n"
            "Al tuo turno giochi la carta che vuoi: non c'è obbligo di rispondere al seme.\n"
            "Prende la briscola più alta. Senza briscole, la carta più alta del seme di uscita.\n"
            "Poi si pesca una carta a testa, ed esce chi ha preso."
        )

    def match_page(self) -> str:
        return (
            f"{bold('Lo scontro')}\n"
            "I compagni siedono di fronte e sommano i punti. Si va avanti finché una coppia "
            "arriva alle vittorie, o ai punti, decisi all'inizio.\n"
            "Se prende il compagno, carica con assi e tre. Le briscole tienile per i carichi "
            "degli avversari.\nSe ti scade il tempo, quella carta la gioca il computer."
        )
