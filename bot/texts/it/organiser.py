from bot.texts.en.organiser import Organiser
from storage.tournaments.logbook import Deed


class ItalianOrganiser(Organiser):
    panel_sent = "Il pannello è nella nostra chat privata."
    only_organisers = "Può farlo solo chi organizza il torneo, o un amministratore del gruppo."
    ready = "Va avanti da solo: qui è tutto facoltativo."
    settings = "⚙️ Impostazioni"
    pairs = "👥 Coppie"
    matches = "🃏 Scontri"
    close = "🔒 Chiudi le iscrizioni"
    pause = "⏸ Pausa"
    resume = "▶️ Riprendi"
    undo = "↩️ Ripristina"
    export = "📄 CSV"
    log = "📜 Registro"
    cancel = "✖️ Annulla torneo"
    none = "–"
    remove = "Togli"
    earlier = "‹ Prima"
    later = "Dopo ›"
    next_day = "Giorno dopo »"
    all_rounds = "Tutti i turni"
    as_the_rest = "Come gli altri"
    done = "Fatto."
    ask_name = "Scrivimi il nome del torneo."
    ask_time = "Scegli un orario, o scrivimelo: 21:30, domani 21:30 oppure 27/12 21:30."
    ask_zone = "Scegli il fuso orario del gruppo, o scrivimi la sua città, per esempio Lisbon."
    ask_cap = "Quante volte può rientrare ogni giocatore?"
    ask_format = "Gli scontri già iniziati restano come sono."
    ask_clocks = "Sopra: il tempo per giocare una carta. Sotto: quanto si aspetta chi manca."
    ask_deadline = "I giocatori ricevono un promemoria. Alla scadenza, sui ritardi decidi tu."
    ask_hold = "Finiti gli altri posti, l'iscrizione di un ritardatario arriva a te da approvare."
    bad_name = "In quel nome non c'è niente da leggere. Scrivimene un altro."
    bad_time = "Non capisco l'orario. Prova 21:30, domani 21:30 oppure 27/12 21:30."
    past_time = "Quell'orario è già passato."
    bad_zone = "Non conosco quel fuso. Prova una grande città, in inglese: Rome, New York."
    too_late = "È troppo tardi: il gioco è già andato avanti."
    too_few = "Per un torneo servono almeno due coppie."
    moved_on = "Quel pulsante è vecchio: il torneo è andato avanti."
    approve = "✅"
    approve_paid = "✅💶 Pagato"
    reject = "✖️ Rifiuta"
    paid = "Pagato"
    no_requests = "Non ci sono iscrizioni da approvare."
    requests_note = "✅ approva. 💶 approva e segna come pagata. ✖️ rifiuta."
    no_matches = "Non si sta giocando nessuno scontro."
    holding_up = "Prima i più lenti"
    deserted = "sono tutti assenti"
    between_deals = "tra una partita e l'altra"
    both_forfeit = "🏳 Forfait di entrambe"
    withdraw = "🚪 Ritira la coppia"
    ask_group = "📣 Chiedi nel gruppo"
    take_place = "🪑 Entro io"
    nothing_to_undo = "Non ci sono forfait o ritiri da annullare."
    undo_note = "Quale forfait annullo? Lo scontro riprende da dove si era fermato."
    confirm_cancel = "Annullo il torneo per tutti? Gli scontri si fermano, e non si torna indietro."
    yes_cancel = "Sì, annullalo"
    with_byes = "🔒 Chiudi con i riposi"
    with_computers = "🤖 Riempi col computer"
    close_intro = "Se chiudi adesso:"
    drawn_by_lot = "Il sorteggio decide gli scontri, e chi passa il turno senza giocare."
    play_goes_on = "Gli scontri in corso continuano. Gioca prima chi ha meno vittorie:"
    winners_of = "vincenti di"
    stalled = "⏳ Non può partire nessuno scontro."
    start_is_short = "🕘 È ora di cominciare, ma il tabellone non è pieno."
    could_not_close = "🔒 È ora di chiudere, ma le coppie iscritte sono meno di due."
    see_options = "Che si fa?"
    csv_caption = "Iscrizioni e risultati, una riga per iscrizione."
    csv_separator = ";"  # What a spreadsheet expects where the comma is the decimal sign.
    yes = "sì"
    no = "no"

    def deed(self, deed: Deed) -> str:
        return {
            Deed.OPEN: "Apertura",
            Deed.NAME: "Nome",
            Deed.CAP: "Limite ai rientri",
            Deed.THIRD_PLACE: "Scontro per il terzo posto",
            Deed.FORMAT: "Formula",
            Deed.TURN_CLOCK: "Tempo per carta",
            Deed.NO_SHOW: "Attesa degli assenti",
            Deed.START_TIME: "Ora di inizio",
            Deed.CLOSING_TIME: "Ora di chiusura",
            Deed.DEADLINE: "Scadenze dei turni",
            Deed.TIME_ZONE: "Fuso orario",
            Deed.APPROVAL: "Approva ogni iscrizione",
            Deed.HOLD: "Posti riservati",
            Deed.APPROVE: "Iscrizione approvata",
            Deed.REJECT: "Iscrizione rifiutata",
            Deed.PAID: "Pagato",
            Deed.CLOSE: "Iscrizioni chiuse",
            Deed.PAUSE: "Pausa",
            Deed.RESUME: "Ripresa",
            Deed.FORFEIT: "Forfait",
            Deed.DOUBLE_FORFEIT: "Doppio forfait",
            Deed.WITHDRAW: "Ritiro",
            Deed.SUBSTITUTE: "Sostituzione",
            Deed.CALL_SUBSTITUTE: "Ricerca di un sostituto",
            Deed.UNDO: "Forfait annullato",
            Deed.CANCEL: "Annullamento",
        }[deed]

    def csv_columns(self) -> tuple[str, ...]:
        return (
            *("Iscrizione", "Ora", "Giocatore 1", "Iscrizioni del giocatore 1", "Giocatore 2"),
            *("Iscrizioni del giocatore 2", "Sostituti", "Rientro", "Pagato", "Vittorie"),
            *("Ultimo turno", "Posizione", "Risultati"),
        )

    def city(self, english: str) -> str:
        return {"Rome": "Roma", "London": "Londra"}.get(english, english)

    def requests(self, count: int) -> str:
        return f"📝 Da approvare: {count}"

    def asks_to_enter(self, pair: str) -> str:
        return f"📝 {pair} chiedono di iscriversi."

    def needs_entries(self, count: int) -> str:
        return f"Iscrizioni che mancano per riempire il tabellone: {count}."

    def could_reenter(self, names: str) -> str:
        return f"Possono rientrare: {names}."

    def waits_for(self, name: str, duration: str) -> str:
        return f"si aspetta {name} da {duration}"

    def forfeits(self, pair: str) -> str:
        return f"🏳 Forfait di {pair}"

    def replace(self, name: str) -> str:
        return f"🔄 Sostituisci {name}"

    def who_replaces(self, name: str) -> str:
        return f"Chi entra al posto di {name}? Scegli tra chi è libero, o chiedi nel gruppo."

    def substitute_wanted(self, leaving: str, partner: str) -> str:
        return f"🆘 {partner} cerca un compagno al posto di {leaving}. Chi entra?"

    def entries_of(self, name: str, count: int) -> str:
        return f"{name}: 1 iscrizione" if count == 1 else f"{name}: {count} iscrizioni"

    def shrinks(self, size: int) -> str:
        return f"Il tabellone si riduce a {size} posti."

    def empty_places(self, count: int) -> str:
        return f"Posti vuoti: {count}. Diventano turni di riposo, o vanno al computer."

    def unplayed_finalists(self, pair: str) -> str:
        return f"⚠️ Così {pair} vanno in finale senza aver vinto. Col computer si evita."

    def already_played(self, match: str) -> str:
        return f"Troppo tardi: in uno scontro successivo è già stata giocata una carta. {match}"

    def entry_removed(self, pair: str) -> str:
        return f"L'iscrizione successiva di {pair} è annullata."

    def table_deserted(self, match: str) -> str:
        return f"💤 Sono tutti assenti, quindi questo scontro è in pausa.\n{match}"

    def deadline_passed(self, stage: str, count: int) -> str:
        return f"📅 {stage}: la scadenza è passata. Scontri non ancora decisi: {count}."
