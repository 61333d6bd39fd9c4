"""Says in words what one entry of a rule file does."""

import re
from collections.abc import Collection, Iterator

from unodsl.compiler.attachments import ADJUSTMENTS
from unodsl.compiler.definitions import Definition
from unodsl.compiler.shapes import Fields, read_scalar
from unodsl.i18n import Language
from unodsl.names import CODE_NAME, identifier
from unodsl.program.model import Part, Program
from unodsl.rulebook.book import Entry
from unodsl.rulebook.headings import Headings
from unodsl.rulebook.reading import Reader, spaced
from unodsl.rulebook.settings import value_words
from unodsl.rulebook.written import ROLES, Written
from unodsl.syntax.parser import parse_effect, parse_expression


class Describer:
    def __init__(self, program: Program, language: Language) -> None:
        self.program, self.language = program, language
        self.written = Written(program, language)
        self._declared = {entry.name: entry for entry in program.declarations}
        self._settings = {s.name: s for s in program.settings if s.type not in ("odds", "texts")}
        self._parameters = {rule.name: set(dict(rule.parameters)) for rule in program.rules}
        self._parameters |= {d.name: set(dict(d.parameters)) for d in program.declarations}
        self._reader, self.headings = Reader(program), Headings(program, language)

    def prose(self, text: str) -> str:
        """An author's words, with the value of each setting that they name as code."""
        translated = self.language.about(text) if text else ""
        return CODE_NAME.sub(lambda name: self._valued(name[0]), translated)

    def _valued(self, name: str) -> str:
        if not (setting := self._settings.get(name)):
            return name
        value = value_words(setting, self.program, self.language)
        if setting.type in ("number", "text"):
            return value
        return value if isinstance(setting.value, tuple) else f"“{spaced(name)}” ({value})"

    def file_about(self, part: Part) -> str:
        return self.prose(part.about) if self.written.is_whole(part) else ""

    def entry(self, section: str, definition: Definition, label: str = "") -> Entry:
        exact, about = self._exact(section, definition), self.written.about(definition)
        hidden = self._parameters.get(definition.name, set())
        numbers = {
            name: str(setting.value)
            for name, setting in self._settings.items()
            if setting.type == "number" and name not in hidden and self.language.code == "en"
        }
        with self._reader.valuing(numbers):
            text = self.prose(about) or self._exact(section, definition)
        if figures := ", ".join(self._figures(definition, about, () if about else numbers)):
            text = f"{text} ({figures})"
        if definition.layer.is_variant and definition.layer.name in self.written.switched:
            text = self.language.text("Once it has been turned on: {rule}", rule=text)
        return Entry(
            key=(section, definition.name),
            label=label or definition.written,
            text=text,
            origin=self.written.origin(definition),
            exact=exact,
            is_own=self.written.is_own(definition),
        )

    def _figures(self, definition: Definition, about: str, read: Collection[str]) -> Iterator[str]:
        """The values that its code takes from settings, where its words do not give them."""
        code = " ".join(
            map(
                definition.fields.text,
                ("when", "unless", "do", "otherwise", "effect", *ADJUSTMENTS),
            )
        )
        names = set(re.findall(r"(?<![\w.])\w+", re.sub(r'"[^"]*"', "", code)))
        # A parameter hides a setting of the same name.
        names -= self._parameters.get(definition.name, set())
        for name in sorted(names & self._settings.keys()):
            setting = self._settings[name]
            is_idle = setting.value is False and self.written.is_base(definition)
            is_idle |= setting.type == "text"
            if not ("_" in name and name in about) and name not in read and not is_idle:
                value = value_words(self._settings[name], self.program, self.language)
                yield f"{spaced(name)}: {value}"

    def _code(self, fields: Fields, key: str) -> str:
        """The language itself is English, so other languages quote it."""
        if not (scalar := fields.scalar(key)):
            return ""
        if self.language.code != "en":
            return f"«{' ⏎ '.join(scalar.text.strip().splitlines())}»"
        if key in ("do", "otherwise", "effect"):
            return self._reader.effect(parse_effect(scalar))
        return self._reader.term(parse_expression(scalar))

    def _exact(self, section: str, definition: Definition) -> str:
        language, fields = self.language, definition.fields
        match section:
            case "rules":
                sentences = [self._rule(definition)]
            case "actions":
                sentences = self._action(fields)
            case "zones":
                sentences = self._zone(fields)
            case "variables":
                start = self._code(fields, "start")
                sentences = [start and language.text("It starts as {value}", value=start)]
            case "cards":
                given = (
                    f"{key.text}: {read_scalar(v).text}" for key, v in fields.pairs("attributes")
                )
                sentences = [self._code(fields, "effect"), ", ".join(given)]
            case "gates":
                when = self._code(fields, "when") or "false"
                sentences = [
                    language.text("Unless a rule says more, it holds if {when}", when=when)
                ]
            case _:
                sentences = [self._code(fields, key) for key in ("do", "value")]
        return " ".join(f"{text[0].upper()}{text[1:]}." for text in sentences if text)

    def _rule(self, definition: Definition) -> str:
        language, fields = self.language, definition.fields
        role, names = self._steps(definition)
        when = self._code(fields, "when")
        when = language.text(", if {when}", when=when) if when else ""
        if unless := self._code(fields, "unless"):
            when += language.text(", unless {unless}", unless=unless)
        if role in ("allow", "forbid"):
            return "; ".join(self._verdict(name, role == "allow") for name in names) + when
        event = language.text(" or ").join(f"“{self._event(name)}”" for name in names)
        if stage := fields.text("stage"):
            event = language.text("{event} (stage: {stage})", event=event, stage=stage)
        work = self._code(fields, "do") or self._code(fields, "value")
        work = work or language.text("nothing happens")
        if otherwise := self._code(fields, "otherwise"):
            work += language.text("; otherwise {work}", work=otherwise)
        if role == "before":
            return language.text("Before {event}{when}: {work}", event=event, when=when, work=work)
        if role == "after":
            return language.text("After {event}{when}: {work}", event=event, when=when, work=work)
        if role == "instead":
            return language.text(
                "Instead of {event}{when}: {work}", event=event, when=when, work=work
            )
        work = ", ".join(self._adjustment(fields, key) for key in ADJUSTMENTS if key in fields)
        return language.text(
            "The amount in {event}{when}: {work}", event=event, when=when, work=work
        )

    def _steps(self, definition: Definition) -> tuple[str, list[str]]:
        """The role and the steps as they were understood, since a rule may use other words."""
        fields = definition.fields
        written = next(role for role in ROLES if fields.items(role))
        order = [identifier(item.text) for item in fields.scalars(written)]
        linked = [r for r in self.program.rules if r.name == definition.name and r.role != "effect"]
        linked.sort(key=lambda rule: order.index(rule.target) if rule.target in order else 0)
        return (linked[0].role, [rule.target for rule in linked]) if linked else (written, order)

    def _adjustment(self, fields: Fields, key: str) -> str:
        language, value = self.language, self._code(fields, key)
        return {
            "add": language.text("add {value}", value=value),
            "multiply": language.text("multiply by {value}", value=value),
            "divide": language.text("divide by {value}, rounding down", value=value),
            "at_least": language.text("at least {value}", value=value),
            "at_most": language.text("at most {value}", value=value),
        }[key]

    def _verdict(self, name: str, allowed: bool) -> str:
        language, declared = self.language, self._declared[name]
        if declared.section == "actions":
            action = language.about(name).replace("_", " ")
            if allowed:
                return language.text("a player may also “{action}”", action=action)
            return language.text("a player may not “{action}”", action=action)
        gate = self.prose(declared.about).partition(". ")[0].rstrip(".") or f"“{self._event(name)}”"
        if allowed:
            return language.text("{gate}: yes", gate=gate)
        return language.text("{gate}: no", gate=gate)

    def _event(self, name: str) -> str:
        """`(player) takes (amount) [for (cause)]` becomes `player takes amount`."""
        phrase = re.sub(r"\s*\[.*?\]", "", self._declared[name].phrase)
        return re.sub(r"(?<!\w)\((?:\w+ )?(\w+)[^)]*\)", r"\1", phrase).replace("_", " ")

    def _action(self, fields: Fields) -> list[str]:
        language = self.language
        who = language.text("Anyone may do this between moves")
        if fields.text("kind", "move") == "move":
            who = language.text("The player in turn may do this")
            if others := self._code(fields, "out_of_turn"):
                who += language.text(" (and another, if {when})", when=others)
        if when := self._code(fields, "when"):
            who += language.text(", if {when}", when=when)
        return [who, self._code(fields, "do")]

    def _zone(self, fields: Fields) -> list[str]:
        language = self.language
        faces = {
            "everyone": language.text("Everyone sees its cards"),
            "owner": language.text("Only its owner sees its cards"),
            "top": language.text("Everyone sees its top card"),
        }.get(fields.text("seen_by"), language.text("Its cards lie face down"))
        backs = {
            "everyone": language.text("Everyone sees their other sides"),
            "others": language.text("The other players see their other sides"),
            "top": language.text("Everyone sees the other side of the top one"),
        }.get(fields.text("backs_seen_by"), "")
        return [faces, backs]
