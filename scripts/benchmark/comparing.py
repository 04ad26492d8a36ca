"""Large outputs, from the start of `submit` to its exit, and the judge's own memory."""

import random
import shutil
from pathlib import Path
from typing import Iterator

from benchmark.figures import Row, at_most, ratio_at_most
from benchmark.lab import Lab, Word, peak, wall, write_cases

MEGABYTE = 1_000_000


def write_repeated(file: Path, block: str, times: int) -> Path:
    with file.open("w", newline="") as stream:
        for _ in range(times):
            stream.write(block)
    return file


def large_outputs(lab: Lab) -> Iterator[Row]:
    """The program only repeats a block of 1 MB, so the time is the pipe's and the judge's."""
    megabytes = lab.scaled(100)
    source = lab.source("repeat.cpp")
    numbers = random.Random(1)
    integers = "".join(f"{numbers.randrange(10**8, 10**9)}\n" for _ in range(MEGABYTE // 10))
    reals = [numbers.uniform(1, 9) for _ in range(MEGABYTE // 12)]
    printed_reals, stored_reals = ("".join(f"{real:.{digits}f}\n" for real in reals)
                                   for digits in (9, 7))
    rows: list[tuple[str, str, str, list[Word], list[str], float]] = [
        ("equal", integers, integers, [], ["cmp"], 2),
        ("CRLF in the answer", integers, integers.replace("\n", "\r\n"), [], ["wc", "-w"], 1),
        ("reals", printed_reals, stored_reals, ["--tolerance", "1e-6"], ["wc", "-w"], 2),
    ]
    for work, printed, stored, flags, tool, target in rows:
        cases = lab.new_folder()
        (cases / "1.in").write_text(f"{megabytes}\n{printed}")
        answer = write_repeated(cases / "1.ans", stored, megabytes)
        output = write_repeated(lab.folder / "output", printed, megabytes)
        submit: list[Word] = ["submit", source, "-p", cases, *flags]
        lab.time_judge(*submit)
        judged, plain = lab.interleaved(5, lambda: lab.time_judge(*submit),
                                        lambda: lab.time(*tool, output, answer))
        yield ratio_at_most(target, f"{megabytes} MB of output, {work} | {' '.join(tool)}",
                            wall(judged), wall(plain))
        yield at_most(64, "  its peak memory", peak(judged))
        shutil.rmtree(cases)
        output.unlink()


def own_memory(lab: Lab) -> Iterator[Row]:
    count, megabytes = lab.scaled(10_000), lab.scaled(200)
    many = write_cases(lab.new_folder() / "cases", range(count))
    large = lab.new_folder()
    for name in ("1.in", "1.ans"):
        write_repeated(large / name, "123456789\n" * (MEGABYTE // 10), megabytes)
    for work, name, cases in [(f"{count:,} cases", "add.cpp", many),
                              (f"one case of {megabytes} MB", "echo.cpp", large)]:
        source = lab.source(name)
        lab.run(lab.judge, "run", source)  # So that the compiler's memory is not counted.
        costs, = lab.interleaved(2, lambda: lab.time_judge("submit", source, "-p", cases))
        yield at_most(64, f"peak memory, {work}", peak(costs))
        shutil.rmtree(cases)
