"""Every key of a rule file, declared once for the checker, the manual and the JSON Schema."""

from unodsl.compiler.shapes import Fields, Key, Leaf, ListOf, MapOf, Record, conform, is_empty
from unodsl.diagnostics import Report, Source, Span
from unodsl.syntax.salvage import salvaged

FORMAT = 1

TEXT, TRUTH, NUMBER, ANY = Leaf("text"), Leaf("truth"), Leaf("number"), Leaf("any")
CONDITION, VALUE, EFFECT = Leaf("condition"), Leaf("value"), Leaf("effect")
NAMES = ListOf(TEXT)


def _one_of(*choices: str) -> Leaf:
    return Leaf("text", choices)


def _entry(what: str, **keys: Key) -> Record:
    """Something that is defined under a name, and that a later file can change."""
    about = Key(TEXT, "What it does, in plain words. Players see this.")
    change = Key(TRUTH, "Changes the keys given here in the one of this name that already exists.")
    return Record(what, {"about": about, **keys, "change": change})


_PHRASE = Key(TEXT, "How it is written in code, such as `(player) takes (amount)`.")
_ALSO = Key(NAMES, "Other wordings, with the same parameters. `takes|draws` allows either word.")
_NAMED = Key(NAMES, "Other words for it in code.")
_ALIASES = Key(
    MapOf(NAMES),
    "Other words by which a rule may name it, under the role that the rule then has. One that "
    "starts with a role, as `after round` does, serves only a rule that is written with that role.",
)
_CONTEXT = Key(
    ListOf(_one_of("player", "card")),
    "Names that it picks up from where it is used. Failing that, `player` is the seat whose turn "
    "it is, and `card` is none.",
)
_STAGES = Key(NAMES, "The stages in which its `after` rules run, in order.")
_USUAL_STAGE = Key(TEXT, "The stage of an `after` rule that names none; else the first.")
_SLOT = Key(
    TEXT,
    "In a ruleset, makes this a part of its own filling of a slot, such as `scoring`. It goes when "
    "a later file uses a variant for that slot.",
)
_LABEL = Key(TEXT, "What screens call it. Without a label they do not show it.")

CARD = _entry(
    "a card",
    per_color=Key(TEXT, "Copies in each colour. Like the next two, it is a number or a setting."),
    wilds=Key(TEXT, "Makes it a wild, with this many copies."),
    copies=Key(TEXT, "Copies that have no colour and are not wild, as in a side deck."),
    wild=Key(TRUTH, "Makes it a wild even where it has a colour."),
    face_down=Key(TRUTH, "Makes it the look of any card that lies face down. It has no copies."),
    pile=Key(TEXT, "The zone in which it starts each round, if not the draw pile."),
    points=Key(NUMBER, "What it scores when left in a hand. A number card scores its number."),
    effect=Key(EFFECT, "What playing it does. `player` and `card` are at hand."),
    title=Key(TEXT, "Its name on screens and in the rulebook."),
    icon=Key(TEXT, "A few characters to draw on it."),
    aliases=Key(NAMES, "Other names that people may type for it."),
    attributes=Key(MapOf(TEXT), "Its values for attributes, where not the default."),
)
ATTRIBUTE = _entry(
    "an attribute",
    default=Key(
        TEXT, "Its value where a card gives none. A number or a truth also gives the type."
    ),
    type=Key(_one_of("number", "truth", "color"), "Needed for a colour, or with no `default`."),
)
SETTING_TYPES = ("number", "truth", "text", "kind", "color", "numbers", "texts", "kinds", "colors")
SETTING = _entry(
    "a setting",
    default=Key(ANY, "Its value unless a file or a flag sets another."),
    type=Key(
        _one_of(*SETTING_TYPES, "odds", "variants"),
        "Needed unless it is a number or a truth. `odds` maps each outcome of `roll` to a weight. "
        "`variants` lists those that rules can switch on in play.",
    ),
    choices=Key(NAMES, "Makes it one of these words."),
    min=Key(NUMBER, "The least that it may be."),
    max=Key(NUMBER, "The most that it may be."),
    slot=_SLOT,
)
VARIABLE = _entry(
    "a variable",
    type=Key(
        TEXT,
        "number (the default), truth, seat, card, color, kind, text or a set of words. With an s, "
        "as in `seats`, it holds a list of them.",
    ),
    per=Key(_one_of("table", "seat", "card"), "One for the table (the default), or one each."),
    lasts=Key(_one_of("turn", "round", "match"), "When it starts afresh; by default each round."),
    start=Key(VALUE, "Its first value, if not 0, false or none."),
    seen_by=Key(
        _one_of("nobody", "owner", "everyone"), "Whose view holds it; by default nobody's."
    ),
    label=_LABEL,
    also=_NAMED,
)
ZONE = _entry(
    "a zone",
    per=Key(_one_of("table", "seat"), "One for the table (the default), or one for each seat."),
    seen_by=Key(
        _one_of("nobody", "owner", "everyone", "top"),
        "Who sees its cards; by default nobody. With `top`, everyone sees the top one.",
    ),
    backs_seen_by=Key(
        _one_of("nobody", "others", "everyone", "top"),
        "Who sees the other side of two-faced cards.",
    ),
    label=Key(TEXT, "What screens call it."),
    also=_NAMED,
)
FUNCTION = _entry(
    "a function",
    phrase=_PHRASE,
    also=_ALSO,
    aliases=_ALIASES,
    context=_CONTEXT,
    value=Key(VALUE, "What it works out."),
)
GATE = _entry(
    "a gate",
    phrase=_PHRASE,
    also=_ALSO,
    aliases=_ALIASES,
    context=_CONTEXT,
    when=Key(CONDITION, "When it is open without any `allow` rule; by default never."),
)
VERB = _entry(
    "a verb",
    phrase=_PHRASE,
    also=_ALSO,
    aliases=_ALIASES,
    context=_CONTEXT,
    stages=_STAGES,
    usual_stage=_USUAL_STAGE,
    do=Key(EFFECT, "What it does. It may do nothing, and exist for rules to follow."),
    when=Key(CONDITION, "When it happens at all, with the rules on it; by default always."),
    otherwise=Key(EFFECT, "What happens in its place when `when` fails."),
    waits_for=Key(
        TEXT,
        "A stage of some actions. Used earlier in one of them, the verb is put off to the end of "
        "that stage, and happens then unless it has by then.",
    ),
)
ACTION = _entry(
    "an action",
    kind=Key(
        _one_of("move", "call", "reaction", "judged", "clock"),
        "A move (the default) is made in turn. Calls and reactions are made by anyone between "
        "moves. A judged action is never listed: people at the table bring it up. A clock is taken "
        "by the table itself, for the seat whose turn it is, when its time has run out.",
    ),
    takes=Key(_one_of("card", "seat"), "A `card` from the hand, or a seat as `target`."),
    word=Key(
        TEXT,
        "What players type, if not its name; `{name}` is that setting. Actions may share a word.",
    ),
    seconds=Key(VALUE, "For a clock, how long it runs while `when` holds."),
    lasts=Key(
        _one_of("turn", "round"),
        "When a clock starts afresh: with each turn and question (the default), or each round.",
    ),
    label=Key(TEXT, "What screens call a clock."),
    aliases=_ALIASES,
    when=Key(CONDITION, "When it may be taken, besides what `allow` rules add; by default always."),
    out_of_turn=Key(CONDITION, "When a move may be made by a seat whose turn it is not."),
    stages=_STAGES,
    usual_stage=_USUAL_STAGE,
    do=Key(EFFECT, "What it does. `player` is whoever took it."),
)
RULE = _entry(
    "a rule",
    allow=Key(NAMES, "Opens this gate or action."),
    forbid=Key(NAMES, "Closes this gate or action, whatever allows it."),
    before=Key(NAMES, "Runs before this verb or action."),
    after=Key(NAMES, "Runs after this verb or action."),
    instead=Key(NAMES, "Replaces what this verb, action or function itself does."),
    adjust=Key(NAMES, "Changes the `amount` of this verb, or the number that this function gives."),
    when=Key(CONDITION, "When the rule applies; by default always."),
    unless=Key(CONDITION, "When it does not apply after all."),
    do=Key(EFFECT, "What it does."),
    otherwise=Key(EFFECT, "What a `before` or `after` rule does each time that it does not apply."),
    value=Key(VALUE, "What a function gives instead."),
    add=Key(VALUE, "Is added to the amount, before any multiplying."),
    multiply=Key(VALUE, "Multiplies the amount."),
    divide=Key(VALUE, "Divides the amount, rounding down, after any multiplying."),
    at_least=Key(VALUE, "A lower bound on the adjusted amount."),
    at_most=Key(VALUE, "An upper bound on the adjusted amount, applied last."),
    stage=Key(TEXT, "The stage in which an `after` rule runs."),
    runs_after=Key(NAMES, "Rules of the same stage that must run first."),
    wins_over=Key(NAMES, "Other `instead` rules that give way to this one."),
    slot=_SLOT,
)

CHANGES = {
    "use": Key(NAMES, "Variants to turn on, by name or as files."),
    "drop": Key(NAMES, "Variants, rules or cards to take away."),
    "set": Key(MapOf(ANY), "Values for settings."),
}
SECTIONS = {
    "cards": Key(MapOf(CARD), "Kinds of card. `1..9` defines several numbers at once."),
    "attributes": Key(MapOf(ATTRIBUTE), "Fixed facts about cards, read as `card.NAME`."),
    "settings": Key(MapOf(SETTING), "Values that other files and `--set` can change."),
    "variables": Key(MapOf(VARIABLE), "What the game remembers."),
    "zones": Key(MapOf(ZONE), "Places where cards lie."),
    "functions": Key(MapOf(FUNCTION), "Named values."),
    "gates": Key(MapOf(GATE), "Yes-or-no questions that rules can `allow` and `forbid`."),
    "verbs": Key(MapOf(VERB), "Named steps, which rules can precede, follow or replace."),
    "actions": Key(MapOf(ACTION), "What players can do."),
    "rules": Key(MapOf(RULE), "The rules, each under a name."),
}
FILE = Record(
    "a rule file",
    {
        "format": Key(Leaf("number", least=1), "The version of the language; by default 1."),
        "$schema": Key(TEXT, "Where an editor finds the JSON Schema. It changes nothing."),
        "name": Key(TEXT, "Its title."),
        "about": Key(TEXT, "What it is, in plain words."),
        "author": Key(TEXT, "Who wrote it. The rulebook prints this and the next two."),
        "version": Key(TEXT, "Its own version."),
        "license": Key(TEXT, "The terms on which it may be shared."),
        "extends": Key(
            TEXT, "The ruleset that it builds on: a name or a path. A variant has no `extends`."
        ),
        **CHANGES,
        "requires": Key(
            NAMES, "Cards or variants that it needs, or a setting of which it needs one card."
        ),
        "conflicts": Key(NAMES, "Variants that it cannot be used with."),
        "reserves": Key(
            NAMES,
            "The only names of this file that no other may define; by default all. Any other "
            "gives way to a file's own, so that a later version can add names and break nobody.",
        ),
        "slot": Key(TEXT, "The slot that this variant fills, such as `scoring`."),
        "slots": Key(MapOf(TEXT), "Places for exactly one variant, each with what it decides."),
        "colors": Key(NAMES, "The colours. A ruleset replaces them; a variant adds to them."),
        "symbols": Key(MapOf(TEXT), "A shape for each colour, for play in black and white."),
        "paints": Key(
            MapOf(TEXT), "How screens paint a colour: as another by name, or `'#c01030'`."
        ),
        "color_word": Key(TEXT, "What this game calls a colour in English, such as `suit`."),
        "deck": Key(
            NAMES,
            "Single cards to add: `red 5` or `red 1..8`, with attributes or a label after it "
            "(`red 5 spin`, `red 5 flex blue`, `red dare 3`), and with ` / ` between the "
            "faces of one card.",
        ),
        "words": Key(MapOf(NAMES), "Sets of words, each a type. Other files can add words."),
        **SECTIONS,
        "translations": Key(MapOf(ANY), "For each language code, texts and their translations."),
        "ruleset": Key(TEXT, "The ruleset under which a variant or a file of tests is tried."),
        "tests": Key(ANY, "Scenarios for `uno test`."),
    },
)


def read_document(source: Source, report: Report) -> Fields:
    """The file's keys. Raises `RulesError` only if nothing in it can be read."""
    node = salvaged(source, report)
    # A plugin's variant may work out that it has nothing to add.
    if is_empty(node) and not source.key.startswith("plugin:"):
        hint = "a rule file can start with `extends: classic`"
        report.error("missing-key", "this file is empty", Span(source), hint)
    document = Fields({}, node.span)
    with report.bounded(Span(source)):
        document = Fields.of(conform(node, FILE, report) or node)
    document = Fields(document.nodes, Span(source), document.lost)
    if document.number("format", FORMAT) > FORMAT:
        message = f"this file is of a newer format than {FORMAT}, the one that this version reads"
        report.error("newer-format", message, document.nodes["format"].span, "upgrade unodsl")
    return document
