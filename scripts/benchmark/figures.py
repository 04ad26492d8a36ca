"""Samples, targets, and how a row of the table is printed."""

import statistics
from dataclasses import dataclass
from typing import Literal, Optional

LAYOUT = "{:<46} {:>19} {:>19} {:>10} {:>11}  {}"
HEADING = LAYOUT.format("median ± half the range", "judge", "baseline", "result", "target", "")


def rounded(value: float) -> str:
    return f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}"


@dataclass(frozen=True)
class Samples:
    values: list[float]
    unit: str = "ms"

    def median(self) -> float:
        return statistics.median(self.values)

    def __str__(self) -> str:
        spread = (max(self.values) - min(self.values)) / 2
        return f"{rounded(self.median())} ± {rounded(float(f'{spread:.2g}'))} {self.unit}"


@dataclass(frozen=True)
class Row:
    work: str
    measured: Samples
    baseline: Optional[Samples]
    result: float
    relation: Literal["≤", "≥"]
    target: float
    unit: str

    def holds(self) -> bool:
        if self.relation == "≥":
            return self.result >= self.target
        return 0 <= self.result <= self.target  # Below zero, noise has swamped a difference.

    def __str__(self) -> str:
        return LAYOUT.format(self.work, str(self.measured), str(self.baseline or ""),
                             f"{rounded(self.result)} {self.unit}",
                             f"{self.relation} {self.target:g} {self.unit}",
                             "holds" if self.holds() else "MISSED")


def ratio_at_most(target: float, work: str, measured: Samples, baseline: Samples) -> Row:
    return Row(work, measured, baseline, measured.median() / baseline.median(), "≤", target, "×")


def at_most(target: float, work: str, measured: Samples) -> Row:
    return Row(work, measured, None, measured.median(), "≤", target, measured.unit)
