"""Leaves out the faults that only echo another, and puts the rest where the user can act."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from unodsl.compiler.layers import Layer, Layers
from unodsl.diagnostics import Diagnostic

# The faults that can come of something being missing.
_ABSENCES = {
    "unknown-name",
    "unknown-phrase",
    "unknown-setting",
    "nothing-to-drop",
    "missing-requirement",
    "missing-base",
}


def first_causes(diagnostics: Sequence[Diagnostic], layers: Layers) -> Iterator[Diagnostic]:
    user_erred = any(not found.span.source.bundled for found in diagnostics)
    kept = [found for found in diagnostics if not _is_echo(found, layers, user_erred)]
    used_at = {variant.source: layers.used_at.get(variant.name) for variant in layers.ever_used}
    for found in kept or diagnostics:
        spans = (found.span, *(span for span, _ in found.related))
        uses = [at for span in spans if (at := used_at.get(span.source)) and not at.source.bundled]
        uses += [layer.fields.span for layer in reversed(layers.chain) if _is_users(layer)]
        if found.span.source.bundled and uses:
            yield replace(
                found,
                span=uses[0],
                related=((found.span, "it shows here"), *found.related),
                fixes=(),
            )
        else:
            yield found


def _is_users(layer: Layer) -> bool:
    return layer.source.is_file and not layer.source.bundled


def _is_echo(found: Diagnostic, layers: Layers, user_erred: bool) -> bool:
    if found.span.source.bundled and user_erred:
        return found.code in _ABSENCES or found.code == "wrong-type"
    # A name may be missing only because a file is, unless it is clearly a slip for another.
    return not layers.whole and found.code in _ABSENCES and "did you mean" not in found.hint
