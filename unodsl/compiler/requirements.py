"""Checks of the ruleset as a whole: what its variants need, and that a round can be dealt."""

from unodsl import limits
from unodsl.compiler.deck import Deck
from unodsl.compiler.layers import Layer, Layers, own_span
from unodsl.compiler.library import name_of
from unodsl.compiler.settings import Settings
from unodsl.diagnostics import Report, closest
from unodsl.names import identifier
from unodsl.syntax.nodes import Scalar

_LOSE_CARDS = ("wrong-shape", "bad-value", "bad-name", "unknown-key", "unknown-name")


def check_requires(layers: Layers, deck: Deck, settings: Settings, report: Report) -> bool:
    """Whether all is there. If not, the errors that would follow from it are not worth showing."""
    lacking = [
        (layer, item)
        for layer in layers.all
        for item in layer.fields.scalars("requires")
        if not _is_there(item, layers, deck, settings)
    ]
    for layer, item in lacking:
        _report_lack(layer, item, layers, deck, settings, report)
    return not lacking


def _is_there(item: Scalar, layers: Layers, deck: Deck, settings: Settings) -> bool:
    name = identifier(item.text)
    setting = settings.values.get(name)
    kinds = setting.value if setting and isinstance(setting.value, tuple) else (name,)
    return name_of(item.text) in {layer.name for layer in layers.all} or any(
        kind in deck.kind_ids and deck.holds(deck.kind_ids[kind])
        for kind in kinds
        if isinstance(kind, str)
    )


def _report_lack(
    layer: Layer, item: Scalar, layers: Layers, deck: Deck, settings: Settings, report: Report
) -> None:
    name = identifier(item.text)
    wanted = f"`{item.text}`"
    if setting := settings.values.get(name):
        span = setting.span
        wanted = f"a card of `{name}`, {span.source.text[span.start : span.end].strip()}"
    drops = [drop.span for _, drop in layers.other_drops if identifier(drop.text) == name]
    places = [*([layers.used_at[layer.name]] if layer.is_variant else []), item.span, *drops]
    span = min(places, key=lambda place: place.source.bundled)
    hint = f"leave `{layer.name}` out, or add `drop: [{layer.name}]` if it is inherited"
    if name_of(item.text) in layers.offered:
        hint = f"use `{name_of(item.text)}` too, or else {hint}"
    elif not item.span.source.bundled and not setting and not drops:
        close = closest(name, [*layers.offered, *settings.values, *deck.kind_ids])
        span, hint = item.span, f"did you mean `{close}`?" if close and close != name else hint
    report.error(
        "missing-requirement",
        f"`{layer.name}` needs {wanted}, which these rules lack",
        span,
        hint,
        *([(item.span, "it says so here")] if span != item.span else []),
    )


def check_table(layers: Layers, deck: Deck, settings: Settings, report: Report) -> tuple[int, int]:
    """The least and most players. The most is lowered to what the deck can deal to."""
    least, most, hand = (
        settings.values[name] for name in ("min_players", "max_players", "hand_size")
    )
    assert isinstance(least.value, int) and isinstance(most.value, int)
    if not 2 <= least.value <= most.value <= limits.SEATS:
        message = (
            f"{least.value} to {most.value} players is no range within the limit of "
            f"2 to {limits.SEATS} seats"
        )
        span = min(least.span, most.span, key=lambda place: place.source.bundled)
        report.error("bad-value", message, span)
    main = [absent for (_, pile), absent in zip(deck.pieces, deck.absent, strict=True) if not pile]
    sizes = range(least.value, min(most.value, limits.SEATS) + 1)
    held = {size: sum(size not in absent for absent in main) for size in (least.value, *sizes)}
    short = (size for size in sizes if held[size] <= size * max(hand.number_at(size), 1))
    seats, cards = next(short, limits.SEATS + 1) - 1, held[least.value]
    # Cards may be missing only because of a fault that is reported already.
    in_doubt = not layers.whole or any(found.code in _LOSE_CARDS for found in report.diagnostics)
    if seats < least.value and not (in_doubt and hand.span.source.bundled):
        report.error(
            "deck-too-small",
            f"a deck of {cards} cards is too small to deal {hand.number_at(least.value)} each to "
            f"{least.value} players and turn one up",
            own_span(layers) if hand.span.source.bundled else hand.span,
            "add cards, or lower `hand_size`",
        )
    return least.value, min(most.value, seats)
