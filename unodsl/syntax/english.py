"""The little English that sentences rest on: word forms, small words and numbers."""

from functools import lru_cache

INDEFINITE = frozenset(("a", "an"))
# These point at something known, so leaving one out changes nothing.
DEFINITE = frozenset(("the", "their", "his", "her", "its"))
ARTICLES = INDEFINITE | DEFINITE
MODALS = frozenset(("must", "will", "should", "shall", "also", "now"))
UNITS = frozenset(("card", "point"))
POSSESSIVE = "'s"

_TO_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
NUMBERS = {word: number for number, word in enumerate(_TO_TWENTY.split())}
NUMBERS |= {"thirty": 30, "forty": 40, "fifty": 50, "hundred": 100}

_IRREGULAR = {"are": "is", "am": "is", "has": "have", "does": "do", "goes": "go", "zeroes": "zero"}


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """One form for the singular and the plural of a verb or a noun. It need not be a word."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith("ies") and len(word) > 4:
        return f"{word[:-3]}y"
    if word.endswith(("sses", "shes", "ches", "xes", "zzes")):
        return word[:-2]
    is_plural = word.endswith("s") and not word.endswith("ss")
    if is_plural and (len(word) > 2 or word[0].isdecimal()):
        return word[:-1].rstrip("'’")
    return word


def root(word: str) -> str:
    """One form for the tenses too: `played`, `playing` and `plays`. It is coarser than `stem`."""
    word = stem(word)
    for ending in ("ing", "ed", "e"):
        if word.endswith(ending) and len(word) > len(ending) + 1:
            word = word.removesuffix(ending)
            break
    return word[:-1] if len(word) > 2 and word[-1] == word[-2] else word


def third_person(verb: str) -> str:
    """`takes` for `take`, to write a fix that reads well."""
    if verb in ("have", "are") or stem(verb) != verb:
        return {"have": "has", "are": "is"}.get(verb, verb)
    return verb + ("es" if verb.endswith(("s", "o", "h", "x")) else "s")
