"""How many of the wrong programs in a workspace `stress` exposes."""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Iterator, Optional

from benchmark.lab import BenchmarkError, Word


@dataclass(frozen=True)
class Search:
    judge: str
    program: str
    seconds: float  # Of the whole command, with its programs compiled.
    check: Optional[str] = None  # What reported an input: a check's name, or a verdict.
    holds: bool = False  # Whether the wrong program fails on it, and the right one does not.
    values: int = 0
    certain: bool = False
    by_hand: bool = False  # Whether it has a wrong answer among those to check by hand.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the search, in place of the rows")
    group.add_argument("--mistakes", type=Path, metavar="WORKSPACE",
                       help="search for the mistake of each program in its wrong_answer/ folders")
    group.add_argument("--pairs", type=int, metavar="N", help="only N of them, drawn at random")
    group.add_argument("--suffix", default="", help="only files that end so, such as .py")
    group.add_argument("--given", choices=["all", "statement", "samples"], default="all",
                       help="what the search is given besides the samples")
    group.add_argument("--alone", choices=["wrong", "right"],
                       help="give no reference, and search this program of each pair")
    group.add_argument("--before", type=Path, metavar="PATH", help="another judge, to take turns")
    group.add_argument("--flags", default="", help="for stress, as in --flags='--budget 3'")
    group.add_argument("--log", type=Path, metavar="FILE", help="add a JSON line for each search")


def pairs_in(workspace: Path, suffix: str) -> list[tuple[Path, Path]]:
    """A wrong program's partner is its namesake in accepted/, or else the reference."""
    pairs = []
    for wrong in sorted(workspace.glob(f"solutions/*/wrong_answer/*{suffix}")):
        folder = wrong.parents[1]
        for right in [folder / "accepted" / wrong.name, *sorted(folder.glob("solution.*"))]:
            if right.is_file():
                pairs.append((wrong, right))
                break
    random.Random(1).shuffle(pairs)
    return pairs


class Pair:
    """A copy of the problem with only its samples, and the two programs outside it."""

    def __init__(self, folder: Path, wrong: Path, right: Path, given: str) -> None:
        self.folder, self.name = folder, str(wrong.relative_to(wrong.parents[2]))
        hidden: dict[str, list[str]] = {
            "all": [], "statement": ["input.spec"], "samples": ["input.spec", "statement.*"]}
        shutil.copytree(wrong.parents[3] / "testcases" / wrong.parents[1].name,
                        folder / "testcases/p",
                        ignore=shutil.ignore_patterns("secret", *hidden[given]))
        self.wrong, self.right = (
            shutil.copy(file, tempfile.mkdtemp(dir=folder)) for file in (wrong, right))

    def run(self, judge: Path, *words: Word, text: str = "",
            timeout: Optional[float] = None) -> "subprocess.CompletedProcess[str]":
        return subprocess.run([str(word) for word in (judge, *words)], cwd=self.folder, input=text,
                              text=True, errors="replace", capture_output=True, timeout=timeout)

    def passes(self, judge: Path, program: str, *more: Word) -> bool:
        return self.run(judge, "submit", program, "-p", "p", "--no-diagnose", *more).returncode == 0

    def exposes(self, judge: Path, text: str) -> bool:
        """Judged plainly, by the right program's answer."""
        case = self.folder / "testcases/p/secret/found"
        case.parent.mkdir()
        case.with_suffix(".in").write_text(text)
        try:
            answer = self.run(judge, "run", self.right, text=text, timeout=30).stdout
        except subprocess.TimeoutExpired:
            answer = ""
        case.with_suffix(".ans").write_text(answer)
        only = ("--case", "secret/found")
        holds = self.passes(judge, self.right, *only) and not self.passes(judge, self.wrong, *only)
        shutil.rmtree(case.parent)
        return holds

    def search(self, judge: Path, flags: list[str], alone: Optional[str]) -> Search:
        start = time.perf_counter()
        done = self.run(judge, "stress", self.right if alone == "right" else self.wrong, "-p", "p",
                        "--json", *flags, *(() if alone else ("--reference", self.right)))
        common = (str(judge), self.name, time.perf_counter() - start)
        report = json.loads(done.stdout) if done.returncode in (0, 1) else {}
        found = report.get("counterexample")
        if not found:
            shown = report.get("coverage", {}).get("by_hand", []) if alone == "wrong" else []
            return Search(*common, by_hand=any(self.exposes(judge, run["input"]) for run in shown))
        holds = alone != "right" and any(self.exposes(judge, found[key])
                                         for key in ("input", "other_input") if key in found)
        return Search(*common, found.get("check", found["verdict"]), holds, found["values"],
                      not found.get("suspicion") and not found.get("doubtful"))


def searches(arguments: argparse.Namespace, judges: list[Path]) -> Iterator[Search]:
    made = 0
    for wrong, right in pairs_in(arguments.mistakes.resolve(), arguments.suffix):
        with tempfile.TemporaryDirectory(prefix="judge-bench-") as folder:
            pair = Pair(Path(folder), wrong, right, arguments.given)
            if not all(pair.passes(judge, program)
                       for judge in judges for program in (pair.wrong, pair.right)):
                continue
            made += 1
            for judge in judges[::1 if made % 2 else -1]:
                yield pair.search(judge, arguments.flags.split(), arguments.alone)
        if made == arguments.pairs:
            return
    if made == 0:
        raise BenchmarkError(f"{arguments.mistakes} has no wrong program that passes its samples, "
                             "with a right one beside it.")


def summary(group: list[Search]) -> str:
    found = [one for one in group if one.holds]
    reported = [one for one in group if one.check]
    text = f"found {len(found)} of {len(group)}, {100 * len(found) / len(group):.1f}%"
    if found:
        checks = Counter(one.check for one in found).most_common()
        text += (f" ({', '.join(f'{name} {count}' for name, count in checks)}); median "
                 f"{statistics.median(one.values for one in found):g} values and "
                 f"{statistics.median(one.seconds for one in found):.2f} s")
    if by_hand := sum(one.by_hand for one in group):
        text += f"; {by_hand} more can be seen by hand"
    return (f"{text}; {len(reported) - len(found)} more reported, "
            f"{sum(one.certain and not one.holds for one in reported)} of them as certain; "
            f"{sum(one.seconds for one in group):.0f} s in all, "
            f"at most {max(one.seconds for one in group):.1f} s")


def measure(arguments: argparse.Namespace) -> None:
    judges = [judge.resolve() for judge in (arguments.before, arguments.judge) if judge]
    groups: dict[tuple[str, str], list[Search]] = {}
    for search in searches(arguments, judges):
        groups.setdefault((Path(search.program).suffix, search.judge), []).append(search)
        if arguments.log:
            with arguments.log.open("a") as log:
                print(json.dumps(asdict(search)), file=log)
    for (suffix, judge), group in sorted(groups.items()):
        print(f"{suffix} by {judge}: {summary(group)}")
