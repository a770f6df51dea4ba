"""The manual's pages, laid out from Markdown as plain text of a given width."""

import re
import textwrap
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import PurePosixPath

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from textquest.store.built_in_content import content_root

SUFFIX = ".md"
INDENT = "  "
MIN_COLUMN_WIDTH = 16  # A table that needs narrower columns is shown as a list.
COMMENTED_CODE = re.compile(r"(\s*)(\S.*?)\s{2,}# (.*)")
QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
CONTINUED_LANGUAGES = ("sh", "python", "ini")  # In these, a backslash continues a line.


def topics() -> dict[str, str]:
    """Return each page's title by its topic, which is its file's name."""
    names = sorted(
        page.name.removesuffix(SUFFIX)
        for page in content_root("docs").iterdir()
        if page.name.endswith(SUFFIX) and page.name[0] != "."
    )
    return {name: _read_page(name).partition("\n")[0].lstrip("# ") for name in names}


def page_text(topic: str, width: int) -> str:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return "\n".join(_format_blocks(SyntaxTreeNode(parser.parse(_read_page(topic))), width)) + "\n"


def _read_page(topic: str) -> str:
    return content_root("docs").joinpath(topic + SUFFIX).read_text(encoding="utf-8")


def _format_blocks(parent: SyntaxTreeNode, width: int) -> list[str]:
    return [line for node in parent.children for line in ("", *_format_block(node, width))][1:]


def _format_block(node: SyntaxTreeNode, width: int) -> list[str]:
    match node.type:
        case "heading":
            lines = _wrap(_inline_text(node), width)
            return [*lines, {"h1": "=", "h2": "-"}.get(node.tag, ".") * len(lines[0])]
        case "bullet_list" | "ordered_list":
            return list(_list_items(node, width))
        case "table":
            rows = (row for part in node.children for row in part.children)
            cells = [list(map(_inline_text, row.children)) for row in rows]
            return list(_format_table(cells, width))
        case "fence" | "code_block":
            lines, room = node.content.splitlines(), width - len(INDENT)
            code = (part for line in lines for part in _wrap_code(line, node.info, room))
            return [(INDENT + line).rstrip() for line in code]
    return _wrap(_inline_text(node), width)


def _inline_text(node: SyntaxTreeNode) -> str:
    """Return a Markdown node's text. Code keeps its backticks, since it may be a lone comma."""
    text = "".join(map(_inline_text, node.children))
    match node.type:
        case "text":
            return node.content
        case "code_inline":
            return f"`{node.content}`" if "`" not in node.content else f"'{node.content}'"
        case "softbreak" | "hardbreak":
            return " "
        case "link":
            return _link_text(text, str(node.attrs["href"]))
    return text


def _link_text(text: str, address: str) -> str:
    """Return a link's text with the command that shows its page, or else with its address."""
    page = PurePosixPath(address.partition("#")[0])
    if page.suffix == SUFFIX and len(page.parts) == 1:
        command = f"`textquest help {page.stem}`"
        return command if text == page.name else f"{text} ({command})"
    return f"{text} ({address})" if "://" in address else text


def _list_items(node: SyntaxTreeNode, width: int) -> Iterator[str]:
    is_spaced = any(len(item.children) > 1 for item in node.children)
    for number, item in enumerate(node.children, 1):
        if is_spaced and number > 1:
            yield ""
        marker = f"{number}. " if node.type == "ordered_list" else "- "
        for line in _format_blocks(item, width - len(marker)):
            yield (marker + line).rstrip()
            marker = " " * len(marker)


def _wrap_code(line: str, language: str, width: int) -> list[str]:
    """Wrap a line of code to the width without changing its meaning."""
    if len(line) <= width:
        return [line]
    if found := COMMENTED_CODE.fullmatch(line):
        margin, code, comment = found.groups()
        above = [f"{margin}# {part}" for part in _wrap(comment, width - len(margin) - 2)]
        return above + _wrap_code(margin + code, language, width)
    ending = " \\" if language in CONTINUED_LANGUAGES else ""
    unbroken = QUOTED.sub(lambda quoted: quoted[0].replace(" ", "\xa0"), line)
    *parts, last = _wrap(unbroken, width - len(ending), hanging=INDENT * 2)
    return [part.replace("\xa0", " ") for part in (*(part + ending for part in parts), last)]


def _format_table(rows: list[list[str]], width: int) -> Iterator[str]:
    widths = _column_widths(rows, width)
    if widths is None:
        yield from _table_as_list(rows, width)
        return
    head, *body = ([*zip_longest(*map(_wrap, row, widths), fillvalue="")] for row in rows)
    gap = [("",)] if any(len(lines) > 1 for lines in body) else []
    spaced = [cells for lines in body for cells in (*gap, *lines)][len(gap) :]
    for cells in (*head, ["-" * size for size in widths], *spaced):
        yield INDENT.join(map(str.ljust, cells, widths)).rstrip()


def _column_widths(rows: list[list[str]], width: int) -> list[int] | None:
    """Return column widths that make the table fit, or None if it would be illegible."""
    columns = list(zip(*rows, strict=True))
    wanted = [max(1, *map(len, column)) for column in columns]
    words = [max(map(len, " ".join(column).split()), default=1) for column in columns]
    for most in range(width, MIN_COLUMN_WIDTH - 1, -1):
        widths = [max(word, min(size, most)) for size, word in zip(wanted, words, strict=True)]
        if sum(widths) + len(INDENT) * (len(widths) - 1) <= width:
            return widths
    return None


def _table_as_list(rows: list[list[str]], width: int) -> Iterator[str]:
    head, *body = rows
    for number, row in enumerate(body):
        if number:
            yield ""
        for column, (label, cell) in enumerate(zip(head, row, strict=True)):
            if cell:
                text = INDENT * bool(column) + (f"{label}: {cell}" if label else cell)
                yield from _wrap(text, width, hanging=INDENT * 2)


def _wrap(text: str, width: int, hanging: str = "") -> list[str]:
    return textwrap.wrap(text, width, subsequent_indent=hanging, break_on_hyphens=False)
