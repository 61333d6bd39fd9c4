"""Places in rule files, and what is wrong at them."""

from unodsl.diagnostics.errors import Diagnostic, RulesError, Severity, UnoError, rules_error
from unodsl.diagnostics.escaping import inert, printable
from unodsl.diagnostics.hints import CURLY_QUOTES, closest, did_you_mean, slips_for, suggest
from unodsl.diagnostics.places import OPTIONS, Edit, Fix, Source, Span
from unodsl.diagnostics.report import Report

__all__ = [
    "CURLY_QUOTES",
    "OPTIONS",
    "Diagnostic",
    "Edit",
    "Fix",
    "Report",
    "RulesError",
    "Severity",
    "Source",
    "Span",
    "UnoError",
    "closest",
    "did_you_mean",
    "inert",
    "printable",
    "rules_error",
    "slips_for",
    "suggest",
]
