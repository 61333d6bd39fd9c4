"""Every scenario of the project, run as `uno test` runs it."""

import pytest
from support import ROOT, library
from typer.testing import CliRunner

from unodsl.cli import make_app
from unodsl.diagnostics import Report


def passing(*arguments):
    result = CliRunner().invoke(make_app("test"), ["test", *map(str, arguments)])
    assert result.exit_code == 0, result.output
    assert "never reached" not in result.stdout, result.stdout
    return result.stdout.splitlines()[-1]


@pytest.mark.parametrize("named", [ROOT / "rulesets/classic.yaml", "classic"], ids=["path", "name"])
@pytest.mark.sampled(2)
def test_the_classic_scenarios_are_found_beside_it_and_pass(named):
    assert passing(named) == "45 passed, 0 failed"


@pytest.mark.slow
def test_the_house_rule_scenarios_pass():
    assert passing(ROOT / "tests/scenarios/house-rules.yaml") == "31 passed, 0 failed"


@pytest.mark.parametrize("folder", ["examples/tables", "tests/rulesets/homemade"])
@pytest.mark.sampled(2)
def test_rules_from_outside_the_library_pass_and_are_all_reached(folder):
    assert passing("--coverage", ROOT / folder).endswith(" passed, 0 failed")


def test_every_bundled_variant_has_an_about_and_scenarios():
    sources = [library().named("variants", name) for name in library().names("variants")]
    documents = [library().document(source, Report()) for source in sources if source.bundled]
    assert len(documents) >= 49
    for document in documents:
        assert document.prose("about") and document.items("tests"), document.span


@pytest.mark.slow
def test_the_bundled_files_pass_their_scenarios_and_leave_no_rule_unreached():
    assert passing("--coverage", ROOT / "rulesets", ROOT / "plugins").endswith(" 0 failed")
