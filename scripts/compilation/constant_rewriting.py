"""Marking a module's constants as `Final`, in a temporary copy, so that mypyc builds them in.

Otherwise compiled code looks each one up in the module's dictionary whenever it is used.
"""

import ast


def mark_constants(source: str) -> str:
    """Annotate each top-level assignment to names in capitals. Every line keeps its number."""
    tree, lines = ast.parse(source), source.splitlines()
    for statement in tree.body:
        line = statement.lineno - 1
        match statement:
            case ast.Assign([ast.Name(name)]) if name.isupper() and len(name) > 1:  # No TypeVar.
                lines[line] = lines[line].replace(name, f"{name}: Final", 1)
            case ast.Assign([ast.Tuple(names)], ast.Tuple(values)) if _is_one_line(statement):
                pairs = zip(map(ast.unparse, names), map(ast.unparse, values), strict=True)
                lines[line] = "; ".join(f"{name}: Final = {value}" for name, value in pairs)
    docstring = tree.body[0]
    lines[(docstring.end_lineno or 1) - 1] += "; from typing import Final"
    return "\n".join(lines) + "\n"


def _is_one_line(statement: ast.stmt) -> bool:
    return statement.lineno == statement.end_lineno
