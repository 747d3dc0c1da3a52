from bot.texts.en.lobby import Lobby


class ItalianLobby(Lobby):
    free_seat = "libero"
    join_free_side = "Siediti"
    leave = "🚪 Esci"
    close = "✖️ Chiudi"
    duel = "In due"
    pairs = "In quattro"
    remove_computers = "Togli i giocatori del computer"
    open_one = "🃏 Apri un tavolo"
    bad_format = (
        "Prova /briscola 5: da 1 a 15 vittorie, o da 100 a 5000 punti. Aggiungi «duello» per due."
    )
    full = "Mi spiace, il tavolo è al completo."
    gone = "Quel tavolo è chiuso."
    none_open = "Non c'è un tavolo con posti liberi."
    none_here = "Qui non c'è nessun tavolo."
    seated = "Sei al tavolo. Le carte ti arrivano in privato."
    seated_opposite = "Quella coppia era già fatta: giochi nell'altra."
    already_seated = "Hai già un posto a questo tavolo."
    seated_elsewhere = "Hai già un posto a un tavolo di questo gruppo."
    already_playing = "Hai già una partita in corso: eccola. Con /esci la chiudi."
    sit_first = "Prima siediti al tavolo."
    too_many_for_duel = "Per giocare in due serve al massimo un giocatore per parte."
    not_seated = "Lì non hai un posto."
    no_tables = "Non sei a nessun tavolo. Con /briscola si comincia."
    left = "Hai lasciato il tavolo."
    closed = "Il tavolo è chiuso."
    only_opener = "Può chiudere il tavolo solo chi l'ha aperto, o un amministratore."
    which_to_close = "Quale tavolo chiudo?"
    which_to_leave = "Quale vuoi lasciare?"
    rematch_for_players = "La rivincita è per chi ha giocato. Con /briscola apri un altro tavolo."
    rematch_in_group = "È passato un po' di tempo: chiedi la rivincita nel gruppo."
    pick_game = "🤖 Contro il computer: scegli il livello e si parte."

    def join_with(self, name: str) -> str:
        return f"Siediti con {name}"

    def waiting_for(self, free: int) -> str:
        return "Manca un giocatore." if free == 1 else f"Mancano {free} giocatori."

    def you_are_seated(self, title: str) -> str:
        return f"🪑 Hai un posto in {title}. Le carte ti arrivano qui."

    def too_many_tables(self, most: int) -> str:
        return f"Sei già a {most} tavoli, che è il limite. Con /esci ne liberi uno."

    def group_is_full(self, most: int) -> str:
        return f"Questo gruppo ha già {most} tavoli, che è il limite."

    def confirm_close(self, table: str) -> str:
        return f"{table}: si sta giocando. Lo chiudo per tutti?"
