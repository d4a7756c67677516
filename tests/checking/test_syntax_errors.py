"""A cell that Python can't read gets plain words, and never a false cause."""

import pytest
from IPython.core.interactiveshell import InteractiveShell

from course_lib.checking.diagnosis.error_messages import explain_syntax_errors


@pytest.fixture(scope="module")
def shell():
    shell = InteractiveShell.instance()
    explain_syntax_errors()
    yield shell
    InteractiveShell.clear_instance()


def words_for(source, shell, capsys):
    shell.run_cell(source + "\n    pass" * source.endswith(":"))
    return " ".join(capsys.readouterr().out.partition("In plain words")[2].split())


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("if x:\n    a\nb\nelse:", "`else` belongs to no `if`"),
        ("if x:\n    a\n    elif y:", "`elif` belongs to no `if`"),
        ("if x:\n    a\nelse if y:", "one word, `elif`"),
        ("if x:\n    a\nelse y > 1:", "takes no test"),
        ("if x:\n    a\nelif:", "needs a test"),
        ("n++", "no `++`"),
        ("2nd_run = 1", "can't begin with a digit"),
        ("If (x > 1):", "Do you mean `if`?"),
        ("whlie x < 3:", "Do you mean `while`?"),
        ("def f():\n    retrun x", "Do you mean `return`?"),
        ("if a AND b:", "Do you mean `and`?"),
        ("if x ! = 3:", "`!=` is one sign"),
        ("if x => 3:", "The comparisons are"),
        ("if a && b:", "as words"),
        ("int n = 0", "needs no `int`"),
        ("if x > 1 and < 5:", "its left side again"),
        ("if x = 1:", "One `=`"),
        ("if (x = 1):", "One `=`"),
        ("if x > 0 and y[0] = 1:", "One `=`"),
        ("class = 3", "Python's own words"),
        ("len(x) = 3", "on the left of `=`"),
        ("for i range(3):", "for item in things"),
        ("for i in range(len(x):", "still open"),
        ("for x in y\n    pass", "ends with a colon"),
        ("if x[1:] == y  # why\n    pass", "ends with a colon"),
        ("def f:", "A function begins"),
        ("x = 1 +", "missing after `+`"),
        ("my list = []", "space in a name"),
        ("x = “a”", "curly quotes"),
        ("if x:\npass", "must be indented"),
        ("x = 1\n  y = 2", "opens no block"),
        ("x = max(1, 2\ny = 3", "`(` that is marked has no partner"),
    ],
)
def test_plain_words(source, words, shell, capsys):
    assert words in words_for(source, shell, capsys)


@pytest.mark.parametrize(
    ("source", "false_cause"),
    [
        ("if f(a=1) b:", "One `=`"),
        ("x = 'n++' y", "`++`"),
        ("x = y z  # a => b", "comparisons"),
        ("result x", "Do you mean"),
        ("def f(x): return x +", "A function begins"),
        ("x = [1,\n     2 3]", "colon"),
    ],
)
def test_no_false_cause(source, false_cause, shell, capsys):
    words = words_for(source, shell, capsys)
    assert words
    assert false_cause not in words
