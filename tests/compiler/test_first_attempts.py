"""Rules as newcomers first wrote them (model-written), each with tests of what was meant."""

import shutil
from pathlib import Path

import pytest
from support import library

from unodsl.syntax.files import read_source
from unodsl.validation.check import check_file
from unodsl.validation.fixing import fix_file

ATTEMPTS = sorted(Path(__file__).with_name("first-attempts").glob("*.yaml"))
# These speak of the past or of what might be, which no phrase does.
REFUSED = {"stuck-on-uno": "unknown-name", "wild-last-resort": "unknown-phrase"}


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(path, id=path.stem, marks=[pytest.mark.slow] * (number % 24 > 0))
        for number, path in enumerate(ATTEMPTS)
    ],
)
def test_it_does_what_was_meant_as_written_or_once_fixed(tmp_path, path):
    copy = Path(shutil.copy(path, tmp_path))
    verdict = check_file(library(), fix_file(library(), read_source(copy, str(copy)), ()), (), 0)
    if path.stem in REFUSED:
        assert {found.code for found in verdict.diagnostics} == {REFUSED[path.stem]}
    else:
        assert verdict.diagnostics == []
        assert verdict.tests
