import re

from flask import Flask, redirect, request, url_for
from jinja2 import Template

from course_lib.solutions.lesson11 import solve_by_columns
from course_lib.solutions.lesson13 import read_sum

PAGE = """<html><head><style>p > b { color: red }</style></head><body>
{% if answer %}<h2>You asked about <i>{{ puzzle }}</i></h2><b>{{ answer }}</b>{% endif %}
<FORM action='/solve' METHOD='POST'><textarea name='puzzle'>{{ puzzle }}</textarea>
<input type=submit name=go value=Go></FORM></body></html>"""
TEMPLATE = Template(PAGE, autoescape=True)


def answer_text(text):
    try:
        words, total = read_sum(text)
    except ValueError as error:
        return "Sorry, " + str(error) + "."
    if digits := solve_by_columns(words, total):
        return "".join(str(digits.get(c, c)) for c in " + ".join(words) + " = " + total)
    return "No solution."


def render_page(puzzle, answer):
    return TEMPLATE.render(puzzle=puzzle, answer=answer)


def create_app():
    """Another page altogether, which sends the visitor on to an address that can be shared."""
    app = Flask("sums")

    @app.get("/")
    def home():
        puzzle = request.args.get("q")
        return render_page("", "") if puzzle is None else render_page(puzzle, answer_text(puzzle))

    @app.post("/solve")
    def solve():
        return redirect(url_for("home", q=request.form["puzzle"]))

    return app


def is_right_guess(words, total, guess):
    typed, puzzle = guess.replace(" ", ""), "+".join(words) + "=" + total
    if not re.fullmatch(
        re.sub(r"\b\w", "[1-9]", re.sub(r"\B\w", ".", puzzle))
        .replace("+", "[+]")
        .replace(".", "[0-9]"),
        typed,
    ):
        return False
    *numbers, result = map(int, re.split("[+=]", typed))
    is_one_to_one = len({*zip(puzzle, typed)}) == len({*puzzle}) == len({*typed})
    return is_one_to_one and sum(numbers) == result


def test_answer_text(answer_text):
    assert "equals" in answer_text("")
    assert answer_text("A + = B") == "Sorry, a word is missing."
    assert answer_text("ab + c = d") == "No solution."
    assert answer_text("A + A + A = BA").count("+") == 2


def create_quiz(words, total):
    app, seen = Flask("quiz"), []
    app.add_url_rule("/", "ask", lambda: render_page("", " + ".join(words) + " = " + total))
    app.add_url_rule("/guesses", "seen", lambda: render_page("", " | ".join(seen)))

    @app.post("/solve")
    def judge():
        seen.append(request.form["puzzle"])
        return render_page("", ["Not yet.", "Right!"][is_right_guess(words, total, seen[-1])])

    return app
