"""`regress` with nothing changed, and the speed of the shipped references."""

import shutil
import sys
from functools import partial
from pathlib import Path
from typing import Iterator

from benchmark.figures import Row, Samples, at_most, ratio_at_most
from benchmark.lab import PROGRAMS, PROJECT, Lab, Word, peak, wall, write_cases


def shipped_problems(lab: Lab) -> Iterator[Row]:
    regress: list[Word] = ["-C", PROJECT, "regress", *(["school-path"] if lab.quick else [])]
    lab.run(lab.judge, *regress)
    costs, = lab.interleaved(11, lambda: lab.time_judge(*regress))
    yield at_most(50, "regress, no change, the shipped problems", wall(costs))


def judged_archive(lab: Lab, problems: int, cases: int) -> Path:
    """A workspace with one solution a problem and no two cases alike, all in the result cache."""
    root = lab.new_folder()
    for problem in range(problems):
        write_cases(root / f"testcases/p{problem}/secret",
                    range(problem * cases, (problem + 1) * cases))
        (root / f"solutions/p{problem}").mkdir(parents=True)
        shutil.copy(PROGRAMS / "add.cpp", root / f"solutions/p{problem}/solution.cpp")
    lab.run(lab.judge, "-C", root, "regress")
    return root


def large_archives(lab: Lab) -> Iterator[Row]:
    many = lab.scaled(1000)
    roots = [judged_archive(lab, *shape) for shape in [(10, many), (many, 10), (100, many)]]
    deep, wide, tenfold = lab.interleaved(
        5, *(partial(lab.time_judge, "-C", root, "regress") for root in roots))
    yield at_most(200, f"regress, no change, 10 problems × {many:,} cases", wall(deep))
    yield at_most(200, f"regress, no change, {many:,} problems × 10 cases", wall(wide))
    yield ratio_at_most(10, f"the same, {100 * many:,} results | {10 * many:,}",
                        wall(tenfold), wall(deep))
    yield ratio_at_most(10, "  its peak memory", peak(tenfold), peak(deep))


def references(lab: Lab) -> Iterator[Row]:
    def slowest_case(source: Path, problem: str) -> float:
        report = lab.report("-C", PROJECT, "submit", source, "-p", problem, "-j", 1)
        return max(float(case["cpu_ms"]) for case in report["submissions"][0]["cases"])

    for problem, target in [("downhill", 0.5), ("robot", 0.1)]:
        rival = lab.rivals.get(problem)
        if rival is None:
            print(f"{problem}'s reference is not measured without --{problem} FILE.",
                  file=sys.stderr)
            continue
        sources = [PROJECT / "solutions" / problem / "solution.cpp", rival]
        ours, theirs = map(Samples, lab.interleaved(
            3, *(partial(slowest_case, source, problem) for source in sources)))
        yield ratio_at_most(target, f"{problem}'s reference, slowest case | {rival.name}",
                            ours, theirs)
