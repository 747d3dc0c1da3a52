from bot.texts.en.stats import Stats
from bot.texts.markup import bold
from storage.periods import Span


class ItalianStats(Stats):
    ranking = "Classifica"
    your_figures = "I tuoi numeri"
    legend = "Punteggio · scontri vinti · punti a partita"
    no_ranking = "La classifica è vuota. Contano gli scontri senza computer al tavolo: /briscola"
    no_figures = "Ancora nessuno scontro. Comincia con /briscola."
    best_pairs = "Le coppie migliori"
    tournaments = "Tornei"
    with_people = "Tra amici"
    with_computer = "Con il computer"
    recent = "Ultimi scontri"
    all_time = "di sempre"
    months = (
        "gennaio febbraio marzo aprile maggio giugno "
        "luglio agosto settembre ottobre novembre dicembre"
    )

    def span(self, span: Span) -> str:
        return {Span.ALL: "Sempre", Span.YEAR: "Anno", Span.MONTH: "Mese"}[span]

    def won(self, wins: int, matches: int) -> str:
        return f"vinti {wins}/{matches}"

    def average(self, points: float) -> str:
        return f"{self.decimal(points)} punti a partita"

    def decimal(self, number: float) -> str:
        return f"{number:.1f}".replace(".", ",")

    def entered(self, tournaments: int) -> str:
        return "1 giocato" if tournaments == 1 else f"{tournaments} giocati"

    def place_in(self, group: str, place: int, players: int, rating: int) -> str:
        return f"{group}: {place}º su {players} · punteggio {bold(str(rating))}"

    def best_partner(self, name: str) -> str:
        return f"Meglio in coppia con {name}"

    def match(self, won: bool, margin: str, opponents: str) -> str:
        return f"{bold('Vinto' if won else 'Perso')} {margin} contro {opponents}"
