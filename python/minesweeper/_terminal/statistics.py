"""Games, wins, streaks and best times, for each level."""

import dataclasses
from typing import NamedTuple

from .._text.wrapping import printable
from .documents import Format, Json, take
from .rules import LEVELS, Level, Size

TIMES_KEPT = 5


class BestTime(NamedTuple):
    seconds: float
    bbbv: int
    date: str


@dataclasses.dataclass
class Tally:
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    best_times: list[BestTime] = dataclasses.field(default_factory=list)

    def add_loss(self) -> None:
        self.games += 1
        self.streak = 0

    def add_win(self, time: BestTime | None) -> None:
        """`time` is None for a win with help, which adds nothing to the streak."""
        self.games += 1
        self.wins += 1
        if time is not None:
            self.streak += 1
            self.best_streak = max(self.best_streak, self.streak)
            times = sorted([*self.best_times, time], key=lambda time: time.seconds)
            self.best_times = times[:TIMES_KEPT]


Statistics = dict[Level, Tally]
COUNTS = ("games", "wins", "streak", "best_streak")


def encode(statistics: Statistics) -> Json:
    levels = [
        level.size._asdict()
        | {"no_guess": level.no_guess}
        | ({} if level.luck else {"luck": False})
        | {name: getattr(tally, name) for name in COUNTS}
        | {"best_times": [time._asdict() for time in tally.best_times]}
        for level, tally in statistics.items()
    ]
    return {"levels": levels}


def decode(document: Json) -> Statistics:
    statistics = {}
    for entry in take(document, "levels", list):
        size = Size(*(take(entry, name, int) for name in Size._fields))
        times = [
            BestTime(take(time, "seconds", float), take(time, "bbbv", int), take(time, "date", str))
            for time in take(entry, "best_times", list)
        ]
        counts = {name: take(entry, name, int) for name in COUNTS}
        luck = take({"luck": True} | entry, "luck", bool)
        statistics[Level(size, take(entry, "no_guess", bool), luck)] = Tally(
            **counts, best_times=times
        )
    return statistics


FORMAT = Format("minesweeper-statistics", 1, encode, decode)


def report(statistics: Statistics) -> list[str]:
    """A table of the standard levels and any others played, then each one's best times."""
    standard = [Level(size) for size in LEVELS.values()]
    tallies = {level: Tally() for level in standard} | dict(sorted(statistics.items()))
    table = [("Level", "Games", "Wins", "Won", "Streak", "Best streak", "Best time")]
    for level, tally in tallies.items():
        share = f"{tally.wins / tally.games:.0%}" if tally.games else "-"
        best = f"{tally.best_times[0].seconds:.2f} s" if tally.best_times else "-"
        games, wins, streak, best_streak = (str(getattr(tally, name)) for name in COUNTS)
        table.append((level.name, games, wins, share, streak, best_streak, best))
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])
        for name, *figures in table
    ]
    for level, tally in tallies.items():
        if tally.best_times:
            lines += ["", f"Best times: {level.name}"]
        for rank, time in enumerate(tally.best_times, 1):
            date = printable(time.date)
            lines.append(f"{rank:>2}. {time.seconds:7.2f} s   3BV {time.bbbv:<4}  {date}")
    return lines
