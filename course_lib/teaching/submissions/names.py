"""Compare people's names, which every system and every student spells in another way."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection


def spelling(name: str) -> str:
    """What 'Ada King' and 'ada_king' have in common. Accents stay, for they tell names apart."""
    return re.sub(r"[\s_.,-]+", " ", name.casefold()).strip()


def words(text: str) -> list[str]:
    """['nunez', 'jose'] from 'Núñez, José'."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", "".join(letters).casefold())


def phrase(text: str) -> str:
    """'lesson 1 rows' from 'Lesson 1: Rows'."""
    return " ".join(words(text))


def name_keys(name: str) -> set[str]:
    """'Núñez, José', 'jose_nunez' and 'nunezjose' all have a key in common."""
    parts = words(name)
    return {"".join(parts[n:] + parts[:n]) for n in range(len(parts))}


def lookalikes(names: Collection[str]) -> dict[str, set[str]]:
    """For each name, the others that have a key in common with it, or all of its words."""
    by_key: dict[str, set[str]] = defaultdict(set)
    by_word: dict[str, set[str]] = defaultdict(set)
    for name in names:
        for key in name_keys(name):
            by_key[key].add(name)
        for word in words(name):
            by_word[word].add(name)
    found: dict[str, set[str]] = {name: set() for name in names}
    for name in filter(words, names):
        longer = set.intersection(*(by_word[word] for word in words(name)))
        for other in longer.union(*(by_key[key] for key in name_keys(name))) - {name}:
            found[name].add(other)
            found[other].add(name)
    return found
