"""Rewriting a module's classes, in a temporary copy, into a form that mypyc makes fast.

mypyc keeps an object's fields in a C struct only if its class is an ordinary one. So an attrs class
loses its decorator, and gets the `__init__` that attrs would have written. When the compiled module
is imported, `restore_fields` gives it the rest. Every line keeps its number, for tracebacks: what
is added goes on the blank lines that ruff leaves after the docstring and around each class.
"""

import ast

IMPORTS = "from textquest.core.native_classes import Record, mypyc_attr, restore_fields"
# Without this, a class can't be subclassed, nor its objects copied or pickled.
NATIVE = "@mypyc_attr(allow_interpreted_subclasses=True)"
ATTRS_DECORATORS = ("define", "frozen")


def rewrite_classes(source: str) -> str:
    tree, lines = ast.parse(source), [*source.splitlines(), ""]
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    if classes:
        _fill_blank_line(lines, _end(tree.body[0]), IMPORTS)
    for node in classes:
        if node.decorator_list:
            _rewrite_attrs_class(lines, node)
        elif _is_named_tuple(node):
            _fill_blank_line(lines, _end(node), _call_to_restore(node))
        else:
            _fill_blank_line(lines, node.lineno - 2, NATIVE)
    return "\n".join(lines) + "\n"


def _rewrite_attrs_class(lines: list[str], node: ast.ClassDef) -> None:
    (decorator,), fields = node.decorator_list, _fields(node)
    if not ast.unparse(decorator).startswith(ATTRS_DECORATORS):
        raise ValueError(f"{node.name} has a decorator other than those of attrs")
    lines[decorator.lineno - 1] = NATIVE
    if not node.bases:
        lines[node.lineno - 1] = f"class {node.name}(Record):"
    for field in fields:
        lines[field.lineno - 1 : _end(field)] = [""] * (_end(field) - field.lineno + 1)
    lines[fields[0].lineno - 1] = f"    {_initializer(node)}"
    _fill_blank_line(lines, _end(node), _call_to_restore(node))


def _initializer(node: ast.ClassDef) -> str:
    """Return an attrs class's `__init__`, on one line."""
    parameters, statements = ["self"], []
    for field in _fields(node):
        name, annotation = ast.unparse(field.target), ast.unparse(field.annotation)
        if factory := _factory(field):
            parameters.append(f"{name}: {annotation} | None = None")
            statements.append(
                f"self.{name}: {annotation} = {factory}() if {name} is None else {name}"
            )
        else:
            parameters.append(ast.unparse(field))
            statements.append(f"self.{name}: {annotation} = {name}")
    if any(getattr(member, "name", "") == "__attrs_post_init__" for member in node.body):
        statements.append("self.__attrs_post_init__()")
    return f"def __init__({', '.join(parameters)}) -> None: {'; '.join(statements)}"


def _factory(field: ast.AnnAssign) -> str | None:
    """Return the function that makes a field's default, if it has one."""
    match field.value:
        case ast.Call(ast.Name("field"), [], [ast.keyword("factory", factory)]):
            return ast.unparse(factory)
        case ast.Call(ast.Name("Factory"), [factory], []):
            return ast.unparse(factory)
        case ast.Call(ast.Name("field" | "Factory")):
            raise ValueError(f"only a default or a factory can be compiled: {ast.unparse(field)}")
    return None


def _call_to_restore(node: ast.ClassDef) -> str:
    decorators = [f"@{ast.unparse(decorator)}" for decorator in node.decorator_list]
    fields = [f"    {ast.unparse(field)}" for field in _fields(node)]
    base = "NamedTuple" if _is_named_tuple(node) else ""
    declaration = "\n".join([*decorators, f"class {node.name}({base}):", *fields])
    return f"restore_fields({node.name}, {declaration!r})"


def _is_named_tuple(node: ast.ClassDef) -> bool:
    return "NamedTuple" in map(ast.unparse, node.bases)


def _fields(node: ast.ClassDef) -> list[ast.AnnAssign]:
    annotated = (member for member in node.body if isinstance(member, ast.AnnAssign))
    return [each for each in annotated if not ast.unparse(each.annotation).startswith("ClassVar")]


def _end(node: ast.stmt) -> int:
    """Return the index of the line after a statement."""
    assert node.end_lineno
    return node.end_lineno


def _fill_blank_line(lines: list[str], index: int, text: str) -> None:
    if lines[index].strip():
        raise ValueError(f"this line should be blank: {lines[index]}")
    lines[index] = text
