from bot.texts.en.tournament import Tournament
from engine.bracket import Kind


class ItalianTournament(Tournament):
    title = "Torneo"
    new = "Nuovo torneo"
    menu_guide = "👇 Quante coppie aspetti? Poi scegli i posti e la formula."
    open_it = "✅ Apri le iscrizioni"
    open_one = "🏆 Apri un torneo"
    never_mind = "✖️ Lascia stare"
    none_here = "Qui non c'è ancora un torneo."
    none_yours = "Non sei in nessun torneo. Si aprono in un gruppo, con /torneo."
    already_open = "In questo gruppo c'è già un torneo. Chi lo organizza può usare /annulla."
    not_your_menu = "Questo menu è di un altro. Con /torneo apri il tuo."
    bad_arguments = "Prova /torneo per il menu, oppure /torneo 16 rientro 3: posti, tipo e scontro."
    is_over = "Quel torneo è finito."
    register = "✍️ Iscriviti"
    pair_me = "🎲 Con chi capita"
    bracket = "📊 Tabellone"
    organiser = "⚙️ Organizza"
    refresh = "🔄 Aggiorna"
    paused = "⏸ Chi organizza ha messo il torneo in pausa."
    resumed = "▶️ Il torneo riprende."
    cancelled = "✖️ Il torneo è annullato."
    closed = "🔒 Le iscrizioni sono chiuse."
    filled = "🔒 Posti esauriti: le iscrizioni sono chiuse."
    closed_early = "🔒 Le iscrizioni sono chiuse. Gli accoppiamenti sono nel /tabellone."
    begins = "🔔 Si comincia."
    approval_needed = "Ogni iscrizione va approvata da chi organizza."
    entered = "Iscritti"
    looking = "In cerca di un compagno"
    invited = "Aspettano un sì"
    to_approve = "Aspettano l'approvazione"
    first_two_play = "Le prime due coppie giocano appena iscritte."
    next_two_play = "Le prossime due coppie iscritte si sfidano tra loro."
    drawn_when_full = "Il sorteggio si fa a posti esauriti."
    not_drawn = "Il sorteggio non è ancora stato fatto."
    no_entries = "Non si è ancora iscritto nessuno."
    champions = "Campioni"
    no_champions = "La finale non ha vincitori."
    third_place = "Terzo posto"
    early_matches = "Primi scontri"
    last_rounds = "Fase finale"
    against = "contro"
    bye = "riposo"
    free_place = "posto libero"
    to_be_decided = "da decidere"
    by_forfeit = "a tavolino"
    both_forfeit = "doppio forfait"
    forfeit_mark = "F"
    reentry_key = "↻ rientro"
    live_key = "● in gioco"

    def kind(self, kind: Kind) -> str:
        return "A rientro" if kind is Kind.REENTRY else "Pre-fissato"

    def kind_note(self, kind: Kind) -> str:
        if kind is Kind.REENTRY:
            return "Si gioca man mano che ci si iscrive. Chi perde può rientrare, finché c'è posto."
        return "Prima si iscrivono tutti, poi si sorteggia. Chi perde è fuori."

    def size(self, kind: Kind, size: int) -> str:
        return f"{size} posti" if kind is Kind.REENTRY else f"{size} coppie"

    def expected(self, pairs: int) -> str:
        return f"{pairs} coppie"

    def likely_length(self, pairs: int, duration: str) -> str:
        return f"⏱ Con {pairs} coppie dura circa {duration}."

    def needs_pairs(self, size: int, pairs: int) -> str:
        return f"Per riempire {size} posti servono almeno {pairs} coppie diverse."

    def will_not_fill(self, entries: int) -> str:
        return f"⚠️ Si arriva solo a {entries} iscrizioni: andranno chiuse in anticipo."

    def too_small(self, left_out: int) -> str:
        return f"⚠️ I posti non bastano. Coppie che resterebbero fuori: {left_out}."

    def shorter(self, choice: str) -> str:
        return f"⚡ Più breve: {choice}"

    def bad_size(self, nearest: tuple[int, ...]) -> str:
        sizes = " o ".join(map(str, nearest))
        return f"I posti di un tabellone sono una potenza di due, da 2 a 256. Facciamo {sizes}?"

    def round(self, number: int, to_final: int | None) -> str:
        names: dict[int | None, str] = {0: "Finale", 1: "Semifinale", 2: "Quarti"}
        return names.get(to_final, f"{number}º turno")

    def part(self, number: int, parts: int) -> str:
        return f"Parte {number} di {parts}"

    def taken(self, entries: int, size: int) -> str:
        return f"{entries} su {size}"

    def places_left(self, places: int) -> str:
        return "resta 1 posto" if places == 1 else f"restano {places} posti"

    def held(self, places: int) -> str:
        return f"{places} per i ritardatari"

    def cap(self, most: int) -> str:
        return f"Rientri: al massimo {most} a testa."

    def starts(self, time: str) -> str:
        return f"🕘 Inizio: {time}"

    def closes(self, time: str) -> str:
        return f"🔒 Chiusura iscrizioni: {time}"

    def deadline(self, stage: str, time: str) -> str:
        return f"📅 {stage}: da giocare entro {time}"

    def next_meets(self, pair: str) -> str:
        return f"La prossima coppia iscritta gioca subito contro {pair}."

    def more(self, count: int) -> str:
        return "… e un altro" if count == 1 else f"… e altri {count}"

    def to_come(self, count: int) -> str:
        return "1 scontro da definire" if count == 1 else f"{count} scontri da definire"

    def with_partner(self, name: str) -> str:
        return f"🤝 Con {name}"

    def entered_again(self, pair: str) -> str:
        return f"↻ {pair} rientrano"

    def beat(self, winners: str, losers: str, margin: str) -> str:
        return f"{winners} battono {losers} {margin}"

    def round_over(self, stage: str) -> str:
        return f"☑️ {stage}: turno concluso."

    def withdrew(self, pair: str) -> str:
        return f"🚪 {pair} si ritirano."

    def starting_soon(self, time: str) -> str:
        return f"🔔 Tra poco si comincia: {time}."

    def closing_soon(self, time: str) -> str:
        return f"🔔 Ultima chiamata: le iscrizioni stanno per chiudere ({time})."

    def decided_by(self, name: str, what: str) -> str:
        return f"⚖️ {name}, che organizza: {what}"
