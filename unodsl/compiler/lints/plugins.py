"""The lints that plugins offer."""

from collections.abc import Iterator

from unodsl.compiler.lints.subject import Subject, warning
from unodsl.diagnostics import Diagnostic
from unodsl.plugin.offers import PluginError


def check(subject: Subject) -> Iterator[Diagnostic]:
    for offer in subject.library.offers.all("lints"):
        for rule in subject.own_rules:
            try:
                message = offer.call(offer.value, rule)
            except PluginError as error:
                yield Diagnostic("plugin", str(error), rule.span)
                break
            if message:
                yield warning(offer.name, str(message), rule.span)
