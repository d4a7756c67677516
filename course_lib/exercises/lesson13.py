"""Lesson 13: Flask. A page is judged by what a browser would make of it, not by its HTML."""

from html import escape
from html.parser import HTMLParser
from random import Random
from string import ascii_uppercase
from typing import Any
from urllib.parse import urljoin

from course_lib.exercises.exercise import Exercise, Function, Lesson, Slip
from course_lib.solutions.lesson13 import answer_text, create_app, render_page

Page = dict[str, Any]
INTRUDER = "blink"  # a tag that no page has unless a visitor's text has put it there
# None of these has two solutions, so that any right solver gives the same answer.
SUMS = [
    "TO + GO = OUT",
    "I + BB = ILL",
    "A + A + A = BA",
    "AS + A = MOM",
    "AB + C = D",
    "A + B = A",
]
SCRAPS = ["A", "ON", " + ", " = ", "<blink>", '"', "'", "&lt;", "&", '"><blink>', "×", "{x}"]


class Browser(HTMLParser):
    """Reads HTML into `page`: its words, and the form that has a box named 'puzzle'."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.page: Page = {"text": ""}
        self.form: dict[str, str] | None = None
        self.into, self.action = "text", ""
        self.feed(html)
        self.close()
        self.page["text"] = " ".join(self.page["text"].split())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "form":
            self.form = given
        elif tag in ("title", "style", "script"):
            self.into = ""
        elif tag == INTRUDER:
            self.page["stray tag"] = tag
        elif tag in ("input", "textarea") and given.get("name") == "puzzle":
            self.page["box"] = given.get("value", "")
            self.into = "box" if tag == "textarea" else "text"
            if self.form is not None:
                self.page["form"] = self.form.get("method", "get").lower()
                self.action = self.form.get("action", "")

    def handle_endtag(self, tag: str) -> None:
        self.into = "text"
        if tag == "form":
            self.form = None

    def handle_data(self, data: str) -> None:
        if self.into:
            self.page[self.into] += data


def look_at(render: Function, puzzle: str, answer: str) -> Page | None:
    html = render(puzzle, answer)
    if html is not None and not isinstance(html, str):
        raise TypeError("render_page should return the HTML as a string")
    return None if html is None else Browser(html).page


def visit(create: Function, method: str, puzzle: str) -> Page | None:
    """Open the page, as a visitor would. For a POST, go on to type the puzzle and send it."""
    from flask import Flask  # slow to load, so not until it is needed

    app = create()
    if app is None:
        return None
    if not isinstance(app, Flask):
        raise TypeError("create_app should return the Flask app itself")
    app.testing = True  # an error in the page then reaches the card, with its line
    client = app.test_client()
    response = client.get("/", follow_redirects=True)
    if method == "POST":
        path = urljoin("/", Browser(response.text).action)
        response = client.post(path, data={"puzzle": puzzle}, follow_redirects=True)
    return {"status": response.status, **Browser(response.text).page}


def page_fault(page: Page, puzzle: str, answer: str) -> str | None:
    if page.get("form") != "post":
        return 'The page needs a `<form method="post">` with a box named `puzzle` inside it.'
    if page["box"] != puzzle:
        return "The box does not hold the puzzle exactly as it was typed."
    if "stray tag" in page:
        return "The visitor's text has become a tag of your page."
    if " ".join(answer.split()) not in page["text"]:
        return "The page does not show the answer, character for character."
    return None


def visit_fault(page: Page, method: str, puzzle: str) -> str | None:
    if page["status"] != "200 OK":
        return f"Your app answers a {method} request with `{page['status']}`."
    if method == "POST":
        return page_fault(page, puzzle, answer_text(puzzle))
    if answer_text("") in page["text"]:
        return "The first visit shows a complaint, before the visitor has typed anything."
    return page_fault(page, page.get("box", ""), "")


def scraps(random: Random, size: int) -> str:
    return "".join(random.choices(SCRAPS, k=1 + size // 3))


def typed_text(random: Random, size: int) -> str:
    """A sum in fresh letters, at times carelessly typed or spoilt."""
    swap = str.maketrans(ascii_uppercase, "".join(random.sample(ascii_uppercase, 26)))
    text = random.choice(SUMS).translate(swap)
    spoilt = text.replace(random.choice("+="), random.choice(["-", "++", "<blink>", '"']))
    return random.choice([text, text.lower(), text.replace(" ", ""), spoilt])


def broken_page(puzzle: str, answer: str) -> str:
    escape(answer)
    return f"""<!doctype html>
    <title>Cryptarithm solver</title>
    <h1>Cryptarithm solver</h1>
    <form method="post">
      <label>Your sum: <input name="puzzle" value="{puzzle}" size="35"></label>
      <button>Solve</button>
    </form>
    <p>{answer}</p>"""


ANSWER_TEXT = Exercise(
    answer_text,
    examples=[*SUMS, "send+more=money", "TO + GO", "TO + 2 = OUT", "", "A + = B"],
    generate=typed_text,
    count=40,
    points=2,
    hints=[
        "There are three ways out of this function, each with a `return`. Deal with bad text "
        "first, in a `try` like the one in `count_words`.",
        "`solve_by_bounds(words, total)` gives `None` or the digits. `word_value(word, digits)` "
        "turns a word into its number.",
        "`' + '.join(...)` needs strings, so use `str` on each number. Then add `' = '` and the "
        "total's number.",
    ],
    explanation="Only `read_sum` is inside the `try`, so that a bug in the solver can't be passed "
    "off as the visitor's fault. Nothing here knows about the web, which keeps it easy to test.",
    mistakes=[
        Slip(
            'f"Sorry, {error}."',
            '"No solution."',
            "Text that is no sum gets 'No solution.' How would the visitor know what to mend?",
        ),
        Slip(
            "{error}.",
            "{error}",
            "Nearly: the apology ends with a full stop, which the error's message lacks.",
        ),
    ],
)

RENDER_PAGE = Exercise(
    render_page,
    starter=broken_page,
    examples=[("", ""), ("A + B", "<blink>Hi"), ('say "A"', "Hi"), ("&lt;", "&lt;"), ("it's", "")],
    generate=lambda random, size: (scraps(random, size), scraps(random, size)),
    count=40,
    use=look_at,
    call="render_page({}, {})  # the results below are what a browser finds in the page",
    verify=page_fault,
    points=2,
    hints=[
        "Two pieces of a visitor's text go into the page. Follow each from the parameter to its "
        "braces. Is the text that arrives there escaped?",
        "Strings never change. `escape` returns a new one: what becomes of it here?",
        'Text in `value="…"` needs escaping just as much, or a quotation mark ends it early.',
    ],
    explanation="`escape(answer)` made a safe copy and threw it away, and `puzzle` was never "
    "escaped at all. Escape each piece once, at the moment when it goes into the HTML.",
    mistakes=[
        Slip(
            "{escape(puzzle)}", "{puzzle}", "The answer is safe now. The other bug is in the box."
        ),
        Slip(
            "answer = escape(answer)",
            "escape(answer)",
            "The box is safe now. Is the answer that reaches the page really the escaped one?",
        ),
        Slip(
            "{answer}",
            "{escape(answer)}",
            "The visitor sees the codes themselves. Is the answer escaped twice?",
        ),
    ],
)

CREATE_APP = Exercise(
    create_app,
    examples=[("GET", ""), *(("POST", text) for text in [*SUMS, "", "<blink> = A", 'a "b" = c'])],
    generate=lambda random, size: ("POST", typed_text(random, size)),
    count=4,
    use=visit,
    call="create_app()  # then a {} request, with {} in the box",
    verify=visit_fault,
    points=3,
    rivals=["web*.create_app"],
    hints=[
        "`create_letters_app` has the shape: make an app, give it a function for `'/'`, and "
        "return the app.",
        "The route needs `methods=['GET', 'POST']`, and `request.method` says which one came.",
        "For a POST, read `request.form['puzzle']`, and give `render_page` that text and its "
        "`answer_text`. For a GET, give it two empty strings.",
    ],
    explanation="The route only fetches the text and passes it on. Solving and HTML are in plain "
    "functions, each tested on its own, so very little can go wrong here.",
    mistakes=[
        Slip(
            '["GET", "POST"]',
            '["GET"]',
            "The form sends a POST, and your app refuses it. Which `methods` does the route "
            "accept?",
        )
    ],
)

LESSON = Lesson("3_advanced/13_web_app", "A web app", [ANSWER_TEXT, RENDER_PAGE, CREATE_APP])
