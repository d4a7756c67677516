"""A cryptarithm as HTML tiles to click, with its carries, its clashes and a pad of digits."""

from collections.abc import Iterable

from markupsafe import Markup

from course_lib.cryptarithm import Puzzle

Digits = dict[str, int]
BOX = "□"
SIGNS = {"*": "×", "-": "−"}
TICKS = {True: Markup('<b class="good">✓</b>'), False: Markup('<b class="bad">✗</b>'), None: ""}
HOW_TO_PLAY = "Click a letter and then a digit, or type them. Different letters, different digits."


def spoken(symbol: str) -> str:
    return symbol.replace(BOX, "box ")


def clashes(puzzle: Puzzle, digits: Digits) -> dict[str, str]:
    """Why it breaks a rule, for each symbol that does."""
    found = {}
    for symbol, digit in digits.items():
        sharing = [letter for letter in puzzle.letters if digits.get(letter) == digit]
        if symbol in sharing and len(sharing) > 1:
            found[symbol] = f"{' and '.join(sharing)} can't share the digit {digit}."
        elif digit == 0 and symbol in puzzle.leading:
            found[symbol] = f"No number starts with 0, so {spoken(symbol)} can't be 0."
    return found


def caption(puzzle: Puzzle, digits: Digits) -> tuple[str, str]:
    """How the game stands, and in which tone to say it."""
    left = len(puzzle.unknowns) - len(digits)
    if puzzle.holds(digits):
        return f"✓ Solved! {puzzle.fill(digits)}", "won"
    if broken := clashes(puzzle, digits):
        return "✗ " + " ".join(dict.fromkeys(broken.values())), "bad"
    for number, column in enumerate(puzzle.columns(digits), 1):
        if column.right is False:
            return f"✗ Column {number} from the right doesn't add up.", "bad"
    if not left:
        return f"✗ {puzzle.fill(digits)} is not true.", "bad"
    return f"So far, so good: {left} to go." if digits else HOW_TO_PLAY, ""


def element(tag: str, style: str, content: Iterable[str]) -> Markup:
    return Markup('<{0} class="{1}">{2}</{0}>').format(tag, style, Markup().join(content))


def written_out(puzzle: Puzzle, digits: Digits, chosen: str | None) -> Markup:
    """A plain sum in columns, or any other puzzle along a line."""
    broken = clashes(puzzle, digits)
    shown = {s: tile(s, digits.get(s), s == chosen, s in broken) for s in puzzle.unknowns}
    if puzzle.total:
        return in_columns(puzzle, digits, shown)
    boxes = (symbol for symbol in puzzle.unknowns if BOX in symbol)
    words = (
        element("span", "", (shown.get(next(boxes) if s == BOX else s) or fixed(s) for s in word))
        for word in str(puzzle).split()
    )
    return element("div", "pb-formula", words)


def in_columns(puzzle: Puzzle, digits: Digits, shown: dict[str, Markup]) -> Markup:
    columns = puzzle.columns(digits)[::-1]
    carries = ["" if column.carry is None else str(column.carry) for column in columns]

    def row(style: str, sign: str, cells: Iterable[str]) -> Markup:
        padded = [sign, *([""] * len(columns) + list(cells))[-len(columns) :]]
        return element("tr", style, map(Markup("<td>{}</td>").format, padded))

    *addends, last, total = (
        [shown.get(symbol) or fixed(symbol) for symbol in word]
        for word in (*puzzle.addends, puzzle.total)
    )
    rows = [
        row("pb-carries", "carry", [*carries[:-1], ""]),  # nothing is carried into the units
        *(row("", "", word) for word in addends),
        row("", fixed("+"), last),
        row("pb-total", "", total),
        row("pb-ticks", "", (TICKS[column.right] for column in columns)),
    ]
    return element("table", "pb-sum", rows)


def fixed(symbol: str) -> Markup:
    return element("span", "pb-fixed", SIGNS.get(symbol, symbol))


def tile(symbol: str, digit: int | None, chosen: bool, clashing: bool) -> Markup:
    letter = "" if BOX in symbol else symbol
    face = letter if digit is None else Markup("<small>{}</small>{}").format(letter, digit)
    label = f"{spoken(symbol)}: {'no digit' if digit is None else digit}{', clash' * clashing}"
    style = f"pb-tile{' set' * (digit is not None)}{' clash' * clashing}"
    return button(symbol, face, label, style, chosen)


def keypad(puzzle: Puzzle, digits: Digits, chosen: str) -> Markup:
    keys = [Markup("<p>A digit for <b>{}</b></p>").format(spoken(chosen))]
    for digit in range(10):
        users = "".join(letter for letter in puzzle.letters if digits.get(letter) == digit)
        label = f"{digit}, used by {users}" if users else f"{digit}"
        face = Markup("<small>{}</small>{}").format(users, digit)
        style = f"pb-key{' used' * bool(users)}"
        keys.append(button(str(digit), face, label, style, digits.get(chosen) == digit))
    keys.append(button("Delete", "Take it back", "Take the digit back", "pb-key wide", False))
    return element("div", "pb-keypad", keys) if chosen else Markup()


def button(key: str, face: str, label: str, style: str, pressed: bool) -> Markup:
    return Markup(
        '<button type="button" tabindex="-1" class="{}" data-key="{}" '
        'aria-label="{}" aria-pressed="{}">{}</button>'
    ).format(style, key, label, str(pressed).lower(), face)
