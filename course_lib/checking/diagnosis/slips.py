"""The slips that beginners make, each with the change that a teacher would make for it.

In a rule, A, B and C stand for any text and X for a name. V and W are each variable that has been
set by then, F each function that the code calls, and N each of NOTHING. `|` parts alternatives.
"""

# The lower its rank, the sooner an edit is tried.
EVIDENT = 1  # the code as written can hardly be meant, as with `n + 1` for `n += 1`
NEAR = 2  # the nearest thing to what is written: another sign, or another indentation
OTHER = 3  # one of many things that might stand there, such as another variable
NEW = 4  # something that the learner has not written at all

NOTHING = ["0", "[]", '""', "()", "None", "False", "True"]
Rules = dict[tuple[int, str], dict[str, str]]  # by rank and slip: what is written, what is meant

# fmt: off
WORDS: Rules = {
    (EVIDENT, "operator"): {"^": "**"},
    (EVIDENT, "lost result"): {"yield": "yield from"},
    (NEAR, "comparison"): {
        "<": "<=|>|!=", "<=": "<|==", ">": ">=|<|!=", ">=": ">|==", "==": "!=", "!=": "==",
        "is": "==", "and": "or", "or": "and",
    },
    (NEAR, "operator"): {"/": "//", "//": "%|/", "%": "//"},
    (NEAR, "control flow"): {"elif": "if", "while": "if", "break": "continue", "continue": "break"},
    (NEAR, "wrong value"): {"True": "False", "False": "True"},
    (OTHER, "comparison"): {"<": ">=", "<=": ">=", ">": "<=", ">=": "<=", "in": "not in|=="},
    (OTHER, "operator"): {"+": "-|*", "-": "+", "*": "+|**", "+=": "-=", "-=": "+="},
    (OTHER, "control flow"): {"if": "while|elif", "pass": "continue|break"},
    (OTHER, "wrong value"): {"FILLED": "EMPTY|UNKNOWN", "EMPTY": 'FILLED|UNKNOWN|""'},
    (OTHER, "wrong call"): {
        "min": "max", "max": "min|len", "any": "all", "all": "any", "sum": "len", "len": "sum",
        "append": "extend|add", "extend": "append", "pop": "remove", "keys": "values",
    },
    (NEW, "missing case"): {"else": 'elif V > 0|elif V != ""'},
}
EXPRESSIONS: Rules = {
    (EVIDENT, "comparison"): {
        "A == B or X": "A == B or A == X", "A != B and X": "A != B and A != X",
        "UNKNOWN in X": 'UNKNOWN in "".join(X)', "UNKNOWN not in X": 'UNKNOWN not in "".join(X)',
    },
    (EVIDENT, "wrong value"): {'"X"': "X", "'X'": "X", '"N"': "N", "'N'": "N", '"A}B"': 'f"A}B"'},
    (EVIDENT, "operator"): {'"/X"': '"\\X"'},
    (EVIDENT, "off by one"): {"range(A - 1)": "range(A)", "range(1, 9)": "range(1, 10)"},
    (EVIDENT, "wrong call"): {"A.X": "A.X()", "A.X[B]": "A.X(B)", "A.X(B, C)": "A.X((B, C))"},
    (NEAR, "comparison"): {
        "not A": "A is None|A", "A not in B": "A in B", "A == X": "A in X", "A != X": "A not in X",
        "A == N": "len(A) == 0", "A != N": "len(A) > 0",
    },
    (NEAR, "off by one"): {
        "range(A)": "range(1, A)|range(1, A + 1)", "range(1, A)": "range(A)", "A[1:]": "A",
        "A[-X]": "A[-X - 1]",
    },
    (NEAR, "wrong type"): {"[A] * B": "[A * B]|[A for _ in range(B)]", "A.X([B])": "A.X(B)"},
    (OTHER, "comparison"): {"A == 0": "A <= 0|A > 0", "A == len(B)": "A >= len(B)"},
    (NEAR, "operator"): dict.fromkeys(["A // X", "int(A / X)", "A // X + 1"], "ceil(A / X)"),
    (OTHER, "operator"): {"A[B:C]": "A[B:B + C]|A[:, B:C]|A[:B]", "A + B / C": "(A + B) / C"},
    (OTHER, "wrong call"): {
        "sorted(A)": "sorted(A, reverse=True)", "A.sort()": "A.sort(reverse=True)",
        "A.sort(B)": "A.sort(B, reverse=True)", "A.pop()": "A.pop(0)", "A.pop(B)": "A.pop()",
    },
    (OTHER, "wrong type"): {"X(A)": "A", "[A]": "A|(A)", "(A)": "[A]", "len(X)": "len(X[0])"},
    (OTHER, "needless code"): {"A and B": "A|B", "A or B": "A|B", "A + B": "A", "A - B": "A"},
    (NEW, "wrong call"): {
        "F(A)": "F(A, V)", "A.index(B)": "A.index(B, V)", "max(A)": "max(A, key=len)",
        "range(A)": "range(V + 1, A)", "F(X, A)": "F([X], A)", "list(X)": "[X]",
    },
    (NEW, "wrong position"): {"A[X]": "A[:X]", "A[0]": "A[V]"},
}
FORMS: Rules = {  # what may be missing around an expression, by the kind of node that it is in
    (NEAR, "comparison"): {"If": "not A|A is not None", "While": "not A"},
    (NEAR, "wrong type"): {"Assign": "list(A)"},
    (OTHER, "wrong type"): {
        "For": "list(A)|range(A)|range(len(A))|enumerate(A)|A.values()",
        "Return": 'tuple(A)|"".join(A)|len(A)|int(A)|Fraction(A)|[A]', "Yield": "dict(A)|list(A)",
        "Assign": "dict(A)", "AugAssign": "[A]|(A,)|str(A)|int(A)", "Lambda": "abs(A)",
        "Call": 'len(A)|str(A)|int(A)|list(A)|dict(A)|"".join(A)',
        "BinOp": "[A]|(A,)|len(A)|str(A)|int(A)", "Compare": "len(A)|int(A)|-A",
    },
    (OTHER, "wrong position"): {"Compare": "A[0]|A[1]"},
    (NEW, "wrong type"): {"Compare": "V[A]|A(V)", "Return": "V[A]|F(A)|max(A, 0)|sorted(A)"},
    (NEW, "wrong value"): {"Call": "A + [V]", "For": "A + [V]"},
}
_PASS_IT_ON = "found = F(A)\nif found is not None:\n    return found"
STATEMENTS: Rules = {
    (EVIDENT, "lost result"): {
        "A == B": "A = B", "X = X.A": "X.A", "X = B = C": "X = C\nB = C",
        "return X.A": "X.A\nreturn X", "return ValueError(A)": "raise ValueError(A)",
    },
    (EVIDENT, "operator"): {"A =+ B": "A += B", "X += X B": "X = X B"},
    (NEAR, "lost result"): {"print(A)": "return A", "yield None": "return"},
    (NEAR, "operator"): {"A = X": "A += X", "A = B[C]": "A += B[C]", "A = X(B)": "A += X(B)"},
    (OTHER, "operator"): {"X = A + B": "X = (A, B)", "A = -X": "A -= X"},
    (OTHER, "wrong order"): {"X, A = B": "A, X = B", "A(rows)B(columns)C": "A(columns)B(rows)C"},
    (NEAR, "wrong type"): {"X += A": "X.append(A)"},
    (OTHER, "wrong value"): {
        "return A": "return N|return len(V)", "return N": 'return V|return [""]|return [[]]',
        "X = A": "X = []|X = 0|X = {}", "X = 0": "X = V[0]|X = None|X = len(V)|X = V",
        "key = A": "key = (A, V)", "return [A]": "return [EMPTY * V]",
    },
    (OTHER, "lost result"): {"return F(A)": _PASS_IT_ON, "F(A)": _PASS_IT_ON},
    (NEW, "missing case"): {
        "A.append(B)": 'if V > 0:\n    A.append(B)|if V != "":\n    A.append(B)'
                       "|if B not in A:\n    A.append(B)|return None",
        "return True": "return V == 0|return V == 1", "return X": "if X is not None:\n    return X",
        "if A[X] == A[B]:": "if X != B and A[X] == A[B]:", "if X > 0:": "if X > 0 and V > 0:",
        "if A == EMPTY:": "if A == EMPTY and V > 0:",
        'X = X + "A"': 'if V < len(W) - 1:\n    X = X + "A"',
        "X = F(A)": "X = F(A)\nif X is None:\n    return None"
                    "|X = F(A)\nif X == 0:\n    return None",
        "return A": "if len(V) == 0:\n    return None\nreturn A"
                    "|if V == 0:\n    return None\nreturn A",
        "while A[B] == C:": "while B < len(A) and A[B] == C:",
        "for A in zip(B, C):": "if len(B) != len(C):\n    return False\nfor A in zip(B, C):",
        "if A[B] == C:": "if B < len(A) and A[B] == C:|if B == len(A) or A[B] == C:",
    },
}
THROWN_AWAY: Rules = {(EVIDENT, "lost result"): {"A": "return A|raise A|yield from A|V = A"}}
# Steps that are forgotten: by the place where one goes, and a statement above that calls for it.
STEPS: dict[str, Rules] = {
    "at the start": {
        (NEAR, "changed argument"): {"def A": "V = list(V)"},
        (NEW, "missing case"): {"def A": "if len(V) == 0:\n    return N"},
    },
    "at the end": {(OTHER, "missing step"): {"def A": "return N|return V|return len(V)"}},
    "ending a block": {(OTHER, "missing step"): {
        "X = N": "X = N", "while A": "V += 1|V -= 1", "A[B] = C": "del A[B]",
        "A.append(B)": "A.pop()", "A.add(B)": "A.remove(B)", "A += B": "A -= B",
        "for X in A": "V = X",
    }},
    "ending a branch": {
        (OTHER, "missing step"): {"while A": "break", "for A": "break", "yield A": "return"},
    },
    "after a loop": {(OTHER, "missing step"): {
        "A.append(X)": 'A.append(X)|if X > 0:\n    A.append(X)|if X != "":\n    A.append(X)'
                       "|if X != []:\n    A.append(X)",
    }},
}

# For each slip: what the card says, and the question that the first hint asks.
ADVICE = {
    "comparison": ("A test here does not ask quite what you mean.",
        "Say in words when the test should be true. When is it true now?"),
    "operator": ("The calculation here is not the one that you need.",
        "Work this line out on paper for the failing call. Does Python get the same?"),
    "off by one": ("A number or a bound here is off by one.",
        "Work out by hand which numbers the failing call needs here. Which does it get?"),
    "wrong position": ("This does not pick the item that you need.",
        "Write out the collection for the failing call, and number its items from 0."),
    "wrong value": ("What this line gives is not what the failing call needs.",
        "What should this value be for the smallest input that you can think of?"),
    "wrong variable": ("A name here stands where another one is needed.",
        "Say what each name on this line holds at that moment. Is each the thing that you mean?"),
    "wrong order": ("Two things here are in the wrong order.",
        "Read the line from left to right, as Python does. What must come first?"),
    "wrong type": ("A value here is not in the form that is needed.",
        "For each value on this line, is it a number, a string, one item or a whole collection?"),
    "wrong call": ("A call here is not quite right.",
        "What does the function that you call expect, and what does it give back?"),
    "lost result": ("What this line works out does not end up where it is needed.",
        "Where does this line's value go? Which variable or caller should get it?"),
    "control flow": ("After this line, the code does not go on in the way that you need.",
        "Which line runs next? Which one should?"),
    "misplaced statement": ("This statement is fine in itself, but it runs at the wrong moment.",
        "How often should this statement run, and after what? How often does it run now?"),
    "needless code": ("Something here does harm, and is not needed.",
        "What is each part of this for? Would the rest of your code manage without it?"),
    "missing step": ("A step is missing next to this line.",
        "Do the failing call on paper. What do you do at this point that your code does not?"),
    "missing case": ("There is a case that the code does not provide for here.",
        "What is special about the failing call? What should happen then?"),
    "changed argument": ("The function works on the caller's own list, and changes it.",
        "Whose list is this? How could you get one of your own to work on?"),
}
