"""Lesson 13: a solver behind a web page."""

from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING

from course_lib.solutions.lesson02 import Digits, letters, sum_holds, word_value
from course_lib.solutions.lesson11 import solve_by_bounds

if TYPE_CHECKING:  # Flask is slow to load, so each function that needs it imports it
    import flask

MAX_LENGTH = 500


def read_sum(text: str) -> tuple[list[str], str]:
    """The words and the total of a sum as someone typed it. A ValueError says what is wrong."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"that is longer than {MAX_LENGTH} characters")
    if text.count("=") != 1:
        raise ValueError("a sum needs one equals sign")
    left, right = text.upper().split("=")
    words, total = [word.strip() for word in left.split("+")], right.strip()
    for word in [*words, total]:
        if not word.isalpha():
            raise ValueError(f"{word} is not a word" if word else "a word is missing")
    if len(letters([*words, total])) > 10:
        raise ValueError("there are more letters than digits")
    return words, total


def answer_text(text: str) -> str:
    """What to tell a visitor who typed this text."""
    try:
        words, total = read_sum(text)
    except ValueError as error:
        return f"Sorry, {error}."
    digits = solve_by_bounds(words, total)
    if digits is None:
        return "No solution."
    numbers = [str(word_value(word, digits)) for word in words]
    return f"{' + '.join(numbers)} = {word_value(total, digits)}"


def render_page(puzzle: str, answer: str) -> str:
    """The HTML of a page with the puzzle in its box, and the answer below."""
    answer = escape(answer)
    return f"""<!doctype html>
    <title>Cryptarithm solver</title>
    <h1>Cryptarithm solver</h1>
    <form method="post">
      <label>Your sum: <input name="puzzle" value="{escape(puzzle)}" size="35"></label>
      <button>Solve</button>
    </form>
    <p>{answer}</p>"""


def create_app() -> "flask.Flask":
    """A Flask app that shows the form, and answers the puzzles that are sent from it."""
    from flask import Flask, request

    app = Flask(__name__)

    @app.route("/", methods=["GET", "POST"])
    def home() -> str:
        if request.method == "POST":
            puzzle = request.form["puzzle"]
            return render_page(puzzle, answer_text(puzzle))
        return render_page("", "")

    return app


def is_right_guess(words: list[str], total: str, guess: str) -> bool:
    """Whether the text is this sum, rightly written in digits."""
    puzzle, typed = "+".join(words) + "=" + total, guess.replace(" ", "")
    digits: Digits = {}
    for letter, character in zip(puzzle, typed):
        if letter not in "+=" and character in "0123456789":
            digits[letter] = int(character)
    # Write the puzzle out with the digits that we have read. That must give the guess again.
    written = "".join(str(digits.get(mark, mark)) for mark in puzzle)
    if written != typed or len(digits) != len(letters(words + [total])):
        return False
    return sum_holds(words, total, digits)


def test_answer_text(answer_text: Callable[[str], str]) -> None:
    """Assert what a right `answer_text` must do."""
    assert answer_text("to+go=out") == "21 + 81 = 102"  # carelessly typed
    assert answer_text("A + A + A = BA") == "5 + 5 + 5 = 15"  # more than two words
    assert answer_text("A + B = A") == "No solution."
    assert answer_text("") == "Sorry, a sum needs one equals sign."
    assert answer_text("A + 2 = B") == "Sorry, 2 is not a word."  # another message


def create_quiz(words: list[str], total: str) -> "flask.Flask":
    """A Flask app that sets this sum, judges each guess, and remembers them all."""
    from flask import Flask, request

    app = Flask(__name__)
    guesses: list[str] = []

    @app.route("/", methods=["GET", "POST"])
    def home() -> str:
        if request.method == "GET":
            return render_page("", f"{' + '.join(words)} = {total}")
        guess = request.form["puzzle"]
        guesses.append(guess)
        return render_page(guess, "Right!" if is_right_guess(words, total, guess) else "Not yet.")

    @app.route("/guesses")
    def history() -> str:
        return "<h1>Guesses</h1>" + "".join(f"<p>{escape(guess)}</p>" for guess in guesses)

    return app
