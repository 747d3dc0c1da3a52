from bot.texts.en.privacy import Privacy
from bot.texts.markup import bold, lines


class ItalianPrivacy(Privacy):
    what_is_kept = lines(
        f"🔐 {bold('Cosa conservo di te')}",
        "• Id di Telegram, nome, username, lingua e impostazioni.",
        "• I tuoi scontri con ogni carta giocata, i punteggi e le analisi del maestro.",
        "• Iscrizioni, inviti e piazzamenti nei tornei, e ciò che hai fatto da organizzatore.",
        "",
        "Non conservo conversazioni, numeri di telefono o foto. I tuoi gruppi vedono nome e "
        "risultati, e chi gestisce questo bot può leggerne il database.",
        "",
        "Resta tutto finché non lo cancelli.",
    )
    export = "📦 Esporta"
    erase = "🗑 Cancella"
    exported = "📦 I tuoi dati. Ci sono le carte delle sole partite giocate fino in fondo."
    older_matches = "📦 Scontri precedenti"
    confirm = lines(
        f"🗑 {bold('Cancello i tuoi dati per sempre?')}",
        "Lasci tavoli e tornei, e perdi punteggi, titoli e impostazioni. Nello storico degli "
        "altri diventi «Giocatore». I messaggi già inviati restano nelle loro chat.",
    )
    yes_erase = "Sì, cancella"
    keep = "No, tienili"
    erased = "Ho cancellato i tuoi dati. Se mi scrivi o tocchi un pulsante, si riparte da zero."
