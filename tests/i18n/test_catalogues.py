import gettext
import io
import re

import pytest

from unodsl.i18n import update
from unodsl.i18n.catalogues import LOCALES

CATALOGUES = sorted(LOCALES.glob("*/LC_MESSAGES/unodsl.po"))
REMEDY = "run `python -m unodsl.i18n.update`, translate what is new, and run it again"


@pytest.fixture(scope="module", params=CATALOGUES, ids=lambda path: path.parts[-3])
def path(request):
    return request.param


@pytest.fixture(scope="module")
def catalogue(path):
    return update.read_catalogue(path)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def untranslated(catalogue, texts):
    found = {text: catalogue.get(forms(text.id)[0], text.context) for text in texts}
    return [
        text.id
        for text, message in found.items()
        if message is None or message.fuzzy or not all(forms(message.string))
    ]


def entries(compiled):
    return {
        key: text
        for key, text in gettext.GNUTranslations(io.BytesIO(compiled))._catalog.items()
        if key
    }


def test_there_is_a_finnish_catalogue():
    assert "fi" in [path.parts[-3] for path in CATALOGUES]


def test_the_compiled_catalogue_is_not_stale(path, catalogue):
    committed = path.with_suffix(".mo").read_bytes()
    assert entries(committed) == entries(update.compiled(catalogue)), REMEDY


def test_every_text_of_the_program_and_of_classic_is_translated(catalogue):
    required = update.required_texts(update.bundled_library())
    assert {"terminal/plain.py", "rulebook/compose.py", "classic"} <= set(required.values())
    assert untranslated(catalogue, required) == [], REMEDY


def test_a_translation_has_the_slots_of_its_original(catalogue):
    def slots(text):
        return {slot.removesuffix(":object") for slot in re.findall(r"\{([^{}]*)\}", text)}

    for message in catalogue:
        if message.id and all(forms(message.string)):
            assert slots(forms(message.string)[-1]) == slots(forms(message.id)[-1]), message.id


def test_a_new_language_starts_empty_and_keeps_what_is_translated(tmp_path):
    path = tmp_path / "sv" / "LC_MESSAGES" / "unodsl.po"
    texts = {update.Text("red"): "classic", update.Text("blue"): "classic"}
    update.update(path, texts)
    assert untranslated(update.read_catalogue(path), texts) == ["red", "blue"]
    text = path.read_text(encoding="utf-8").replace('"red"\nmsgstr ""', '"red"\nmsgstr "röd"')
    path.write_text(text, encoding="utf-8")
    update.update(path, texts)
    assert gettext.translation("unodsl", tmp_path, ["sv"]).gettext("red") == "röd"
    assert untranslated(update.read_catalogue(path), texts) == ["blue"]
