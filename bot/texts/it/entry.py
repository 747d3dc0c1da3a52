from bot.texts.en.entry import Entry


class ItalianEntry(Entry):
    reenter = "↻ Rientra"
    accept = "✅ Accetto"
    decline = "No, grazie"
    new_partner = "🔀 Cambia socio"
    take_back = "✖️ Ci ripenso"
    go_home = "🏠 Basta così"
    withdraw = "🚪 Ritirati"
    yes_withdraw = "🚪 Sì, ci ritiriamo"
    stay = "No, restiamo"
    you_are_in = "Siete in tabellone."
    asked_organiser = "Siete d'accordo. Manca solo l'approvazione di chi organizza."
    rejected = "Chi organizza non ha approvato la vostra iscrizione."
    looking = "Stai cercando un compagno. Un amico può sceglierti nel gruppo."
    single = "Farai coppia con il prossimo che è senza compagno."
    taken_back = "Richiesta ritirata."
    declined = "Glielo dico io."
    gone_home = "Grazie della compagnia. Se cambi idea, sai dove trovarci."
    withdrawn = "La vostra iscrizione è stata ritirata."
    replaced = "🔄 Al tuo posto, nella coppia, c'è un sostituto."
    not_entered = "Non sei in tabellone."
    third_place_at_stake = "Se rientri, rinunci allo scontro per il terzo posto."
    from_round_one = "Puoi rientrare, ripartendo dal primo turno."
    many_places = "Restano ancora molti posti"
    last_place = "Resta un solo posto!"
    opponents_soon = "Le carte ti arrivano qui, con una notifica."
    for_the_draw = "Il sorteggio si fa a posti esauriti, o alla chiusura delle iscrizioni."
    own_partner = "Per fare coppia serve un altro. Indicalo, o tocca Iscriviti."
    bot_partner = "Un bot o un canale non può fare coppia. Indica una persona, o tocca Iscriviti."
    who_is_that = "Indica il compagno con @nome, rispondi a un suo messaggio, o tocca Iscriviti."
    still_in = "Sei ancora in gara, quindi per ora non puoi iscriverti di nuovo."
    no_place = "L'ultimo posto è andato: le iscrizioni sono chiuse."
    only_held = "I posti rimasti sono tenuti per i ritardatari."
    closed = "Le iscrizioni sono chiuse."
    own_cap = "Hai finito i rientri."
    never_entered = "Non hai ancora giocato in questo torneo. Prima iscriviti."
    invitation_gone = "Quell'invito non vale più."
    not_for_you = "Quell'invito è per un altro."
    not_your_entry = "Non fai parte di quella coppia, oppure è già fuori."

    def reenter_with(self, name: str) -> str:
        return f"↻ Rientra con {name}"

    def invitation(self, invitee: str, inviter: str) -> str:
        return f"🤝 {invitee}, fai il torneo in coppia con {inviter}?"

    def invites_you(self, name: str) -> str:
        return f"🤝 {name} ti chiede di fare coppia."

    def wants_to_go_again(self, name: str) -> str:
        return f"🤝 {name} vuole riprovarci. Manchi solo tu."

    def awaiting(self, name: str) -> str:
        return f"⏳ Aspetto il sì di {name}. Intanto il posto non è prenotato."

    def how_to_pair(self, label: str) -> str:
        return f"Ora il tuo compagno tocca «{label}» sotto il messaggio del torneo, e tu confermi."

    def cannot_play(self, name: str) -> str:
        return f"Stavolta {name} non può giocare con te."

    def already_in(self, name: str) -> str:
        return f"{name} è già in gara."

    def already_asked(self, name: str) -> str:
        return f"{name} ha già un'iscrizione in attesa di approvazione."

    def cap_reached(self, name: str) -> str:
        return f"{name} ha finito i rientri."

    def in_with(self, name: str, *, again: bool) -> str:
        return f"↻ Di nuovo in gara, con {name}." if again else f"✅ Sei in gara, con {name}."

    def through(self, name: str) -> str:
        return f"✅ Tu e {name} passate il turno."

    def next_match(self, stage: str) -> str:
        return f"Prossimo scontro: {stage}"

    def meets(self, pair: str) -> str:
        return f"Giocate contro {pair}."

    def awaits_match(self, match: str) -> str:
        return f"I vostri avversari escono da questo scontro:\n{match}"

    def awaits_matches(self, count: int) -> str:
        matches = "uno scontro" if count == 1 else f"{count} scontri"
        return f"Aspettate l'esito di {matches} in corso."

    def awaits_entries(self, count: int) -> str:
        if count == 1:
            return "Prima deve iscriversi un'altra coppia."
        return f"Prima devono iscriversi altre {count} coppie."

    def about(self, duration: str) -> str:
        return f"⏱ Circa {duration} di attesa."

    def out(self, stage: str) -> str:
        return f"Siete fuori · {stage}"

    def lost_to(self, pair: str, margin: str) -> str:
        return f"Avete perso {margin} contro {pair}."

    def placed(self, place: int) -> str:
        return {1: "🏆 Siete i campioni!", 2: "🥈 Secondo posto!"}.get(place, "🥉 Terzo posto!")

    def places_left(self, places: int) -> str:
        return f"Restano {places} posti"

    def reentries_left(self, count: int) -> str:
        return f"Rientri che ti restano: {count}."

    def confirm_withdrawal(self, pair: str) -> str:
        return f"Ritiro {pair} dal torneo? Vale per tutti e due."
