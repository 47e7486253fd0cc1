"""The figures of a run."""

from statistics import median


class Report:
    """It prints each line as it comes. `missed` has those whose figure is past its bound."""

    def __init__(self):
        self.missed = []

    def note(self, line):
        print(f"  {line}", flush=True)

    def bound(self, what, figure, most, unit):
        line = f"{what}: {figure:.2f}{unit} (at most {most}{unit})"
        if figure > most:
            self.missed.append(line := f"{line} MISSED")
        self.note(line)


def spread(figures, digits=2):
    low, middle, high = (f"{pick(figures):.{digits}f}" for pick in (min, median, max))
    return f"{middle} ({low} to {high})"
