from bot.texts.en.play import Play
from storage.table import Ending


class ItalianPlay(Play):
    you = "Tu"
    your_turn = "Tocca a te"
    against_computer = "contro il computer"
    deal_over = "Si mischia…"
    paused = "In pausa"
    you_are_away = "Sei assente"
    away_note = "Finché non torni, le tue carte le gioca il computer."
    paused_note = "Sono tutti assenti. Si riprende appena torna qualcuno."
    on_hold_note = "L'organizzatore ha messo in pausa il gioco."
    held_for_winners = "Lo scontro si chiude quando torna uno dei vincitori."
    timed_out_note = "⏱ Tempo scaduto: l'ultima carta l'ha giocata il computer."
    away = "assente"
    winning = "← prende"
    last_trick = "Ultima presa"
    no_stock = "ultime carte"
    points_so_far = "Punti finora"
    shuffle = "Mazzo"
    you_won = "Hai vinto!"
    you_lost = "Hai perso"
    match_over = "Scontro finito"
    replaced = "Un altro giocatore ha preso il tuo posto."
    my_cards = "🃏 Le mie carte"
    im_back = "🙋 Eccomi"
    rematch = "🔁 Rivincita"
    invite_substitute = "🆘 Cerca un sostituto"
    concede = "🏳 Abbandona"
    confirm_concede = "Vuoi darla vinta agli avversari?"
    yes_concede = "🏳 Sì, abbandono"
    play_on = "Continuo"
    take_seat = "🪑 Entro io"
    welcome_back = "Rieccoti al tavolo."
    gone_away = "Hai lasciato il tavolo. Gioca il computer finché non tocchi «Eccomi»."
    not_your_table = "Non giochi a quel tavolo."
    not_your_turn = "Non è il tuo turno."
    not_your_card = "Non hai quella carta."
    moved_on = "Il gioco è andato avanti. Usa le carte più recenti."
    match_has_ended = "Quello scontro è finito."
    is_paused = "Lo scontro è in pausa."
    partner_is_here = "Il tuo compagno è al tavolo."
    substitute_asked = "Ho chiesto nel gruppo."
    no_substitute_needed = "Per quel posto non serve più un sostituto."
    has_seen_cards = "Chi ha già visto altre carte a questo tavolo non può prendere un altro posto."
    hand_sent = "Le tue carte sono nella nostra chat privata."

    def waiting_for(self, name: str) -> str:
        return f"Gioca {name}"

    def trump(self, card: str) -> str:
        return f"Briscola: {card}"

    def cards_left(self, count: int) -> str:
        return f"{count} carte nel mazzo"

    def you_drew(self, card: str) -> str:
        return f"Hai pescato: {card}"

    def you_played(self, card: str) -> str:
        return f"Hai giocato: {card}"

    def holds(self, name: str, cards: str) -> str:
        return f"{name} ha in mano: {cards}"

    def time_to_play(self, duration: str) -> str:
        return f"⏱ Hai {duration} per giocare"

    def deal(self, number: int) -> str:
        return f"Partita {number}"

    def deal_for_you(self, won: bool | None, points: str) -> str:
        return {True: "vinta", False: "persa", None: "patta,"}[won] + f" {points}"

    def deal_won(self, names: str, points: str, players: int) -> str:
        return f"{'vincono' if players == 4 else 'vince'} {names} {points}"

    def deal_drawn(self, points: str) -> str:
        return f"patta, {points}"

    def match_won(self, names: str, players: int) -> str:
        return f"{names} {'vincono' if players == 4 else 'vince'} lo scontro"

    def match_for_you(self, won: bool, players: int) -> str:
        if players == 4:
            return "Avete vinto!" if won else "Avete perso"
        return self.you_won if won else self.you_lost

    def ending(self, ending: Ending) -> str:
        return {
            Ending.PLAYED: "giocato fino in fondo",
            Ending.CONCEDED: "per abbandono",
            Ending.FORFEITED: "a tavolino",
            Ending.CANCELLED: "chiuso",
            Ending.EXPIRED: "chiuso, perché non giocava nessuno",
        }[ending]

    def substitute_wanted(self, name: str, absent: str) -> str:
        return f"🆘 {name} cerca un compagno al posto di {absent}. Chi prende le sue carte?"

    def substituted(self, name: str, absent: str) -> str:
        return f"🔄 {name} entra al posto di {absent}."
