"""Turns the Python program on stdin into one whose large round constants are far larger.

Such a constant mostly stands for "more than any value". It prints nothing when there is none.
"""

import ast
import sys
from typing import Iterator

LEAST = 10**8
FACTOR = 10**20
MARK = 'import os as _os; _os.write(2, b"judge twin: line %s\\n")'
ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.Add, ast.Sub, ast.Mult, ast.Pow, ast.LShift, ast.USub)


def value_of(node: ast.AST) -> int:
    """The size of an expression that has only small steps on numbers, or else 0."""
    for part in ast.walk(node):
        if isinstance(part, ast.BinOp) and isinstance(part.op, (ast.Pow, ast.LShift)):
            if not isinstance(part.right, ast.Constant) or value_of(part.right) > 100:
                return 0
        is_number = type(getattr(part, "value", "")) in (int, float)
        if not is_number and not isinstance(part, ARITHMETIC):
            return 0
    try:
        return abs(int(eval(ast.unparse(node))))
    except (ArithmeticError, TypeError, ValueError):
        return 0


def constants_in(node: ast.AST, in_comparisons: bool) -> Iterator[ast.expr]:
    """The large ones. In a remainder, a quotient or a mask, the number itself matters."""
    if isinstance(node, (ast.BinOp, ast.UnaryOp, ast.Constant)) and value_of(node) > 0:
        value = value_of(node)
        if value >= LEAST and pow(2, value - 1, value) != 1:  # A prime is a modulus.
            yield node
    elif not isinstance(getattr(node, "op", None), (ast.Mod, ast.FloorDiv, ast.BitAnd)):
        for part in ast.iter_child_nodes(node):
            if in_comparisons or not isinstance(part, ast.Compare):
                yield from constants_in(part, in_comparisons)


class Rewriter(ast.NodeTransformer):
    def __init__(self, tree: ast.AST) -> None:
        # One that is only compared with is a limit of the problem.
        used = {value_of(node) for node in constants_in(tree, False)}
        self.chosen = {node for node in constants_in(tree, True) if value_of(node) in used}

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.expr) and node in self.chosen:
            return ast.BinOp(node, ast.Mult(), ast.Constant(FACTOR))
        return self.generic_visit(node)


def main() -> None:
    tree = ast.parse(sys.stdin.buffer.read())
    rewriter = Rewriter(tree)
    rewriter.visit(tree)
    if rewriter.chosen:
        # Imports from __future__ must stay first.
        first = sum(getattr(statement, "module", "") == "__future__" for statement in tree.body)
        lines = ", ".join(map(str, sorted({node.lineno for node in rewriter.chosen})))
        tree.body[first:first] = ast.parse(MARK % lines).body
        sys.stdout.buffer.write(ast.unparse(ast.fix_missing_locations(tree)).encode())


main()
