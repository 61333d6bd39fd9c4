import runpy

import pytest
from support import ROOT


@pytest.fixture(scope="module")
def pages():
    return runpy.run_path(str(ROOT / "docs" / "generate.py"))["pages"]()


@pytest.mark.parametrize("name", ["reference.md", "variants.md"])
def test_the_generated_page_is_current(pages, name):
    on_disk = (ROOT / "docs" / name).read_text(encoding="utf-8")
    assert on_disk == pages[name], "run `python docs/generate.py`"


def test_the_reference_explains_every_name_and_no_private_one(pages):
    rows = [line for line in pages["reference.md"].splitlines() if line.startswith("| `")]
    assert len(rows) > 200
    assert [row for row in rows if row.endswith("|  |") or row.startswith("| `_")] == []


def test_the_catalogue_has_every_bundled_variant(pages):
    files = [*ROOT.glob("rulesets/house/*.yaml"), *ROOT.glob("plugins/*/*.yaml")]
    assert files
    assert [path.stem for path in files if f"[`{path.stem}`]" not in pages["variants.md"]] == []
