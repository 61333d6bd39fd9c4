"""The results of `uno test` as JUnit XML."""

from collections.abc import Sequence
from xml.etree import ElementTree

from unodsl.diagnostics import printable
from unodsl.scenarios.runner import Outcome


def as_junit(suites: Sequence[tuple[str, Sequence[Outcome]]]) -> str:
    """A test that ran and did not hold is a `failure`; one that could not run is an `error`."""
    everything = [outcome for _, outcomes in suites for outcome in outcomes]
    root = ElementTree.Element("testsuites", {"name": "uno test", **_counts(everything)})
    for name, outcomes in suites:
        suite = ElementTree.SubElement(root, "testsuite", _counts(outcomes), name=_text(name))
        suite.extend([_case(name, outcome) for outcome in outcomes])
    ElementTree.indent(root)
    # The same to an XML reader, but no command to a CI runner that sees it in a log.
    body = ElementTree.tostring(root, "unicode").replace("##", "#&#35;").replace("::", ":&#58;")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def _case(suite: str, outcome: Outcome) -> ElementTree.Element:
    place = {"file": _text(outcome.span.source.name), "line": str(outcome.span.line)}
    case = ElementTree.Element("testcase", place, name=_text(outcome.name), classname=_text(suite))
    if outcome.errors:
        first = outcome.errors[0]
        about = {"type": first.code, "message": _text(first.message)}
        lines = [line for found in outcome.errors for line in str(found).split("\n")]
        detail = "\n".join(map(_text, [*lines, *outcome.table]))
        ElementTree.SubElement(case, _verdict(outcome), about).text = detail
    return case


def _verdict(outcome: Outcome) -> str:
    has_run = any(found.code == "test-failed" for found in outcome.errors)
    return "failure" if has_run else "error" if outcome.errors else "passed"


def _counts(outcomes: Sequence[Outcome]) -> dict[str, str]:
    verdicts = list(map(_verdict, outcomes))
    failures, errors = verdicts.count("failure"), verdicts.count("error")
    return {"tests": str(len(verdicts)), "failures": str(failures), "errors": str(errors)}


def _text(text: str) -> str:
    return printable(text).replace("\ufffe", "\\ufffe").replace("\uffff", "\\uffff")
