"""Sorts the rules and actions in force into what a family reads first, and the small print."""

from collections.abc import Iterator
from dataclasses import replace

from unodsl.compiler.definitions import Definition
from unodsl.compiler.kernel import LESSON, PLAY
from unodsl.program.code import FALSE, TRUE, Const, Run
from unodsl.program.fold import fold_all
from unodsl.program.logic import can_hold
from unodsl.program.model import Rule
from unodsl.program.walk import (
    expressions,
    functions_called,
    statements,
    subexpressions,
    substitute,
)
from unodsl.rulebook.book import Entry, Section
from unodsl.rulebook.bookkeeping import bookkeeping_rules
from unodsl.rulebook.describe import Describer

_STEPS = ("verbs", "functions", "gates", "zones", "variables")


class RulePages:
    def __init__(self, describer: Describer) -> None:
        self.describer, self.written = describer, describer.written
        self.program, self.language = describer.program, describer.language
        self._linked: dict[str, list[Rule]] = {}
        for rule in self.program.rules:
            if rule.role != "effect":
                self._linked.setdefault(rule.name, []).append(rule)
        self._bookkeeping = bookkeeping_rules(self.program)
        self._exceptions = [
            rule
            for rule in self.program.rules
            if not rule.in_base and rule.role in ("forbid", "instead", "adjust")
        ]

    def sections(self) -> Iterator[Section]:
        """The first holds the table's own rules."""
        language = self.language
        found = {(section, entry.name): entry for section, entry in self._in_force()}
        lesson = [self._entry(key[0], found.pop(key)) for key in LESSON if key in found]
        main: list[Entry] = []
        minor: list[Entry] = []
        for (section, _), entry in sorted(found.items(), key=lambda pair: self._order(pair[1])):
            (minor if self._is_minor(section, entry) else main).append(self._entry(section, entry))
        explained = (*found.values(), *self.written.sections["cards"].values())
        main += self._variants({entry.layer.name for entry in explained})
        yield Section(language.text("Our own rules"), tuple(each for each in main if each.is_own))
        note = language.text("A debt is what a player owes because of a draw card.")
        yield Section(language.text("How to play"), tuple(lesson), note)
        note = language.text("Where these differ from the steps above, these hold.")
        rest = tuple(each for each in main if not each.is_own)
        yield Section(language.text("The rules of this game"), rest, note)
        minor = [replace(each, is_own=False) for each in minor]
        yield Section(language.text("Small print"), tuple(minor), minor=True)

    def _order(self, entry: Definition) -> tuple[bool, bool, int, str, int]:
        """The table's own files, then the edition, then variants, each as it is written."""
        layer = entry.layer
        return layer.source.bundled, layer.rank == 1, -layer.rank, layer.name, entry.span.start

    def _in_force(self) -> Iterator[tuple[str, Definition]]:
        written = self.written
        for section in ("actions", "rules", *_STEPS):
            for name, entry in written.sections[section].items():
                if section == "rules":
                    stands = any(map(self._can_apply, self._linked.get(name, ())))
                elif section == "variables" or (written.is_base(entry) and section != "actions"):
                    stands = (section, name) in LESSON or bool(written.changers(entry))
                else:
                    stands = True
                if stands and not self._is_replaced(section, entry):
                    yield section, entry

    def _can_apply(self, rule: Rule) -> bool:
        """A bundled rule is left out when the settings or other rules leave it nothing to do."""
        if rule.test is None or not rule.span.source.bundled:
            return True
        if rule.in_base:
            return can_hold(rule.test, self.program.functions, len(self.program.faces))
        return fold_all(rule.test) != FALSE

    def _is_replaced(self, section: str, entry: Definition) -> bool:
        return section == "verbs" and any(
            rule.role == "instead"
            and rule.target == entry.name
            and rule.test == TRUE
            and entry.name not in self._runs(rule)
            for rule in self._exceptions
        )

    def _runs(self, rule: Rule) -> set[str]:
        procedures = self.program.procedures
        return {procedures[s.procedure].name for s in statements(rule.body) if isinstance(s, Run)}

    def _is_minor(self, section: str, entry: Definition) -> bool:
        if self.written.is_base(entry):
            return not self.written.changers(entry)
        if section == "rules":
            return entry.layer.is_variant and entry.name in self._bookkeeping
        return section != "actions" and not (section == "verbs" and entry.about)

    def _entry(self, section: str, definition: Definition) -> Entry:
        entry = self.describer.entry(section, definition, self._label(section, definition))
        headings = self.describer.headings
        entry = replace(entry, heading=headings.of_entry(definition))
        others = self._excepted_by(section, definition) if self.written.is_base(definition) else []
        if not others:
            return entry
        rules = (self.written.sections["rules"][name] for name in others)
        plain = dict.fromkeys(f"“{headings.of_entry(rule)}”" for rule in rules)
        but, plain_but = (
            self.language.text("But see {rules}.", rules=", ".join(each))
            for each in (others, plain)
        )
        return replace(entry, but=but, plain_but=plain_but)

    def _label(self, section: str, entry: Definition) -> str:
        if section != "actions":
            return entry.written.replace("_", "-")
        action = next(action for action in self.program.actions if action.name == entry.name)
        if action.clock:
            return self.language.text("Clock")
        takes = {"card": self.language.text("CARD"), "seat": self.language.text("PLAYER")}
        typed = f"{self.language.about(action.word)} {takes.get(action.takes or '', '')}".strip()
        namesakes = [each for each in self.program.actions if each.word == action.word]
        if len(namesakes) > 1 and action.name != action.word:
            return f"“{typed}” ({entry.written.replace('_', '-')})"
        return f"“{typed}”"

    def _excepted_by(self, section: str, entry: Definition) -> list[str]:
        """The rules that forbid, replace or adjust this step, or a step or gate that it uses."""
        program = self.program
        if section == "rules":
            rules = self._linked[entry.name]
            body = [step for rule in rules for step in rule.body]
            tests = [rule.test for rule in rules if rule.test]
            own = {rule.target for rule in rules if rule.role == "allow"}
        else:
            # The second procedure of a name is the step alone, without the rules around it.
            alone = [p for p in program.procedures if p.name == entry.name][1:2]
            body = [step for procedure in alone for step in procedure.body]
            tests, own = [], {entry.name}
        called = functions_called([*subexpressions(*tests), *expressions(body)])
        used = {program.functions[index].name for index in called} - {PLAY}
        runs = [step for step in statements(body) if isinstance(step, Run)]
        return sorted(
            {
                rule.name
                for rule in self._exceptions
                if rule.target in own | used or any(self._bears_on(rule, run) for run in runs)
            }
        )

    def _bears_on(self, rule: Rule, run: Run) -> bool:
        """A rule for one `cause`, say, leaves alone a step that is run for another."""
        if self.program.procedures[run.procedure].name != rule.target:
            return False
        given = zip(rule.parameters, run.args, strict=False)
        fixed = {local.id: arg for (_, local), arg in given if isinstance(arg, Const)}
        return fold_all(substitute(rule.test or TRUE, fixed)) != FALSE

    def _variants(self, explained: set[str]) -> Iterator[Entry]:
        """Those with no entry of their own, such as bundles and changes of settings."""
        for part in self.program.parts:
            about = self.describer.file_about(part)
            if part.is_variant and about and part.name not in explained:
                yield Entry(
                    ("variants", part.name),
                    part.name,
                    about,
                    part.name,
                    heading=self.describer.headings.of_file(part.name),
                    is_own=self.written.is_own_file(part.name),
                )
