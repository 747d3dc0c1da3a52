from datetime import date

from bot.texts.markup import bold
from storage.periods import Span


class Stats:
    ranking = "Ranking"
    your_figures = "Your figures"
    legend = "Rating · matches won · points a deal"
    no_ranking = "Nobody is ranked yet. A match counts when every seat is a person's: /play"
    no_figures = "No matches yet. Start one with /play."
    best_pairs = "Best pairs"
    tournaments = "Tournaments"
    with_people = "With people"
    with_computer = "With the computer"
    recent = "Recent matches"
    all_time = "all time"
    months = "January February March April May June July August September October November December"

    def span(self, span: Span) -> str:
        return {Span.ALL: "All time", Span.YEAR: "Year", Span.MONTH: "Month"}[span]

    def period(self, period: str) -> str:
        year, _, month = period.partition("-")
        return f"{self.months.split()[int(month) - 1]} {year}" if month else year or self.all_time

    def day(self, day: date) -> str:
        return f"{day.day}\u00a0{self.months.split()[day.month - 1][:3]}"

    def won(self, wins: int, matches: int) -> str:
        return f"won {wins}/{matches}"

    def average(self, points: float) -> str:
        return f"{self.decimal(points)} points a deal"

    def decimal(self, number: float) -> str:
        return f"{number:.1f}"

    def entered(self, tournaments: int) -> str:
        return f"{tournaments} played"

    def place_in(self, group: str, place: int, players: int, rating: int) -> str:
        return f"{group}: #{place} of {players} · rating {bold(str(rating))}"

    def best_partner(self, name: str) -> str:
        return f"Best partner: {name}"

    def match(self, won: bool, margin: str, opponents: str) -> str:
        return f"{bold('Won' if won else 'Lost')} {margin} vs {opponents}"
