import pytest
from hypothesis import given
from hypothesis import strategies as st

from textquest.core.errors import BadFile, NewerFile
from textquest.core.toml_document import TomlTable
from textquest.core.toml_lines import strip_text


def parse(source):
    return TomlTable.parse("f.toml", source)


def refusal(action):
    with pytest.raises(BadFile) as caught:
        action()
    return str(caught.value)


def test_keys_and_choices_are_read_in_any_case():
    table = parse('Jump-Left = "FAST"\n[[MAPS]]\nName = " Cave "')
    assert table.choice("jump_left", ["slow", "fast"]) == "fast"
    assert table.tables("maps")[0].text("name", 4) == "Cave"


def test_a_key_given_in_two_cases_is_refused():
    assert refusal(lambda: parse("a = 1\nA = 2")) == "f.toml:2: 'A' is given twice"


def test_an_unknown_key_gets_its_line_and_the_nearest():
    message = refusal(lambda: parse("act = 1\n\ntitel = 2").allow("act", "title"))
    assert message == "f.toml:3: unknown key 'titel'; did you mean 'title'?"


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("n = 0", "'n' is 0; expected 1 to 5"),
        ("n = 6", "'n' is 6; expected 1 to 5"),
        ('n = "3"', "'n' is '3'; expected a whole number, without quotes"),
        ("n = true", "'n' is true; expected a whole number"),
        ("n = 2.5", "'n' is 2.5; expected a whole number"),
        ("n = [1]", "'n' is a list; expected a whole number"),
        ("", "'n' is missing; expected n = a whole number"),
        ("n = 0x" + "F" * 5000, "this number is too large"),
    ],
    ids=lambda text: text[:12],
)
def test_a_wrong_number_says_what_was_expected(source, problem):
    assert refusal(lambda: parse(source).number("n", 1, 5)) == f"f.toml:1: {problem}"


def test_the_ends_of_a_range_are_in_it():
    assert [parse(f"n = {n}").number("n", 1, 5) for n in (1, 5)] == [1, 5]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("title = “Cave”", "straight quotes"),
        ("title = Cave", "text needs quotes"),
        ("sound = False", "true and false are in lower case"),
        ("rows = '''", "ends too soon"),
    ],
)
def test_bad_toml_gets_its_line_and_advice(line, advice):
    message = refusal(lambda: parse(f"a = 1\n{line}\n"))
    assert message.startswith("f.toml:2: ")
    assert advice in message


@pytest.mark.parametrize(
    "decoy",
    [
        "rows = '''\n[[maps]]\nname = 1\n'''",
        'rows = """\n[[maps]]\n\\"""\n[[maps]]\n"""',
        "idea = 'x' # ''' is how a map begins",
        "idea = \"it's ''' [ # \"",
        'signs = [\n  ["maps"]\n]',
        "[[maps.doors]]\nname = 1",
    ],
)
def test_lines_are_found_past_text_that_looks_like_toml(decoy):
    source = f"[[maps]]\n{decoy}\n[[ Maps ]] # Two.\n'Name' = 1\n[[maps.doors]]\nname = 2"
    second = parse(source).tables("maps")[1]
    last = source.count("\n") + 1
    assert second.line("name") == last - 2
    assert second.line("absent") == last - 3
    assert second.tables("doors")[0].line("name") == last


@pytest.mark.parametrize(("source", "line"), [("r = '''\na\nb'''", 3), ("r = '''a\nb'''", 2)])
def test_a_row_of_text_has_its_own_line(source, line):
    assert parse(source).error("r", "wrong", row=1).line == line


NESTED = {
    "lists": lambda depth: "a = " + "[" * depth + "]" * depth,
    "tables": lambda depth: "a = " + "{a = " * depth + "1" + "}" * depth,
    "header": lambda depth: "[" + ".".join("a" * depth) + "]",
    "dotted key": lambda depth: "a." * depth + "a = 1",
    "spaced key": lambda depth: "a . " * depth + "a = 1",
    "quoted key": lambda depth: '"a!".' * depth + "a = 1",
}


@pytest.mark.parametrize("nest", NESTED.values(), ids=NESTED)
def test_nesting_stops_at_twenty(nest):
    assert parse(nest(20)).names() in (["a"], ["a!"])
    too_deep = "lists and tables are nested more than 20 deep"
    assert refusal(lambda: parse("\n" + nest(21))) == f"f.toml:2: {too_deep}"
    assert too_deep in refusal(lambda: parse(nest(20_000)))


def test_a_dotted_row_of_a_map_is_not_a_nested_key():
    row = "_." * 30 + "_"
    assert parse(f"rows = '''\n{row}'''").get("rows", str) == row


def test_a_later_format_is_refused_with_that_reason():
    parse("format = 2").check_format(2)
    with pytest.raises(NewerFile, match=r"f.toml:2: it is in format 3.*up to format 2; update"):
        parse("\nformat = 3").check_format(2)


@given(st.lists(st.sampled_from([*"a1.=[]{},#'\"\\\n ", "'''", '"""', "a = ", "\x1b"])))
def test_any_text_is_read_or_refused_with_a_line_that_exists(pieces):
    source = "".join(pieces)
    with pytest.raises(BadFile) as caught:
        parse(source).get("never", int)
    assert 1 <= caught.value.line <= source.count("\n") + 1
    assert str(caught.value).isprintable()


@pytest.mark.parametrize("quotes", ["'''", '"""'])
def test_a_long_string_ends_at_its_closing_quotes(quotes):
    source = f"rows = {quotes}\n{quotes[0]}a = 1\n{quotes}\nb = {quotes}x{quotes}"
    assert strip_text(source) == 'rows = ""\n\n\nb = ""'
