"""From a name or a path to playable Rules, and from a save to its Game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from os import fspath

from unodsl.compiler.library import DEFAULT_RULESET, Library, Recording
from unodsl.compiler.options import Name, options_source
from unodsl.compiler.roots import compile_file, find_ruleset
from unodsl.diagnostics import Report, RulesError, Source, UnoError
from unodsl.engine.events import Event
from unodsl.engine.game import Game, Rules
from unodsl.engine.referee import Referee
from unodsl.match import LOG_LENGTH, Match
from unodsl.names import seat_name
from unodsl.plugin.discovery import discover
from unodsl.plugin.offers import Offers
from unodsl.record import Acted, RulesChanged, Seated, Sources, Undone
from unodsl.saves import Save, SaveError, read, standing, write


class Recipe(Sources):
    """The origin of every `Rules` that is loaded."""

    def rebuild(self, offers: Offers) -> Rules:
        return rules_from(Recording(offers, None, dict(self.files)), self.root, self.options)

    def save(self, game: Game, path: Name) -> None:
        write(game, path)


def load(
    rules: Name = DEFAULT_RULESET,
    use: Iterable[Name] = (),
    drop: Iterable[Name] = (),
    settings: Mapping[str, object] | None = None,
    plugins: Iterable[Name] = (),
) -> Rules:
    """Loads a ruleset by name or path, with variants, drops and settings on top.

    `plugins` names Python files to load besides the installed plugins. Raises `RulesError` with
    every fault found, or another `UnoError` if a plugin fails.
    """
    return load_from(Library(discover(plugins)), rules, use, drop, settings)


def load_from(
    library: Library,
    rules: Name = DEFAULT_RULESET,
    use: Iterable[Name] = (),
    drop: Iterable[Name] = (),
    settings: Mapping[str, object] | None = None,
) -> Rules:
    """`load`, for a caller that has found the plugins already or loads many times."""
    recording = Recording(library.offers, library, {})
    root = find_ruleset(library, fspath(rules))
    return rules_from(recording, root, options_source(use, drop, settings or {}))


def resume(path: Name, plugins: Iterable[Name] = ()) -> Game:
    """The game that `Game.save` wrote, whatever has become of its rule files since.

    A save holds no Python: if its rules call a plugin's, that must be installed or in `plugins`.
    Raises `UnoError` if the game cannot be restored, and never changes the file.
    """
    return restore(read(path), discover(plugins)).game


def restore(
    save: Save,
    offers: Offers,
    each: Callable[[Match, Sequence[Event]], object] = lambda match, events: None,
    *,
    trace: bool = False,
    watched: bool = False,
    compiled: Callable[[Sources], Rules] | None = None,
) -> Match:
    """`each(match, events)` is called after the first deal and after every entry.

    A match that is `watched` tells of cards and rounds for as far back as its log goes.
    `compiled` is for a caller that keeps rules which it has compiled before.
    """
    changes = [entry.sources for entry in save.entries if isinstance(entry, RulesChanged)]
    compiled = compiled or partial(_saved_rules, save, offers=offers)
    loaded = {sources: compiled(sources) for sources in (save.sources, *changes)}
    rules = loaded[save.sources]
    # Observers heard these events when they happened.
    observers, rules.observers = rules.observers, ()
    calls = ", ".join(sorted({plugin for sources in loaded for plugin in sources.plugins}))
    blame = f" (has the plugin {calls} changed since?)" if calls else ""
    cannot, step = f"cannot restore the saved game {save.path}", "the deal"
    try:
        game = rules.new_game(save.players, save.seed, rounds=save.rounds, trace=trace)
        match = Match(game, watched=watched)
        each(match, match.game.opening)
        actions = 0
        for number, entry in enumerate(save.entries, 1):
            step = f"entry {number}"
            match.watched = watched and number > len(save.entries) - LOG_LENGTH
            match entry:
                case Acted(seat, action):
                    actions += 1
                    step = f"action {actions}, `{seat_name(seat)} {action}`,"
                    each(match, match.act(seat, Referee(match.game).written(seat, action)))
                case Seated(seat, holder):
                    each(match, match.seat(seat, holder))
                case Undone(seat, count):
                    each(match, match.undo(seat, count))
                case RulesChanged(sources):
                    each(match, match.change_rules(loaded[sources]))
    except UnoError as error:
        raise SaveError(f"{cannot}: {step} fails{blame}: {error}") from None
    if save.standing and standing(match.game) != save.standing:
        raise SaveError(f"{cannot}: its actions no longer lead to where it was left{blame}")
    rules.observers = observers
    match.resume_observing()
    return match


def _saved_rules(save: Save, sources: Sources, offers: Offers) -> Rules:
    recipe = Recipe(sources.root, sources.options, sources.files, sources.plugins)
    try:
        rules = recipe.rebuild(offers)
    except RulesError as error:
        if missing := [name for name in sources.plugins if name not in offers.plugins]:
            failures = "".join(f"\n{failure}" for failure in offers.failures)
            raise SaveError(
                f"the saved game {save.path} needs the plugin {', '.join(missing)}: "
                f"install it, or give its file with --plugin{failures}"
            ) from None
        raise SaveError(f"the rules in the saved game {save.path} do not load:\n{error}") from None
    # A plugin keeps its saved name, although this time it may have come from a file.
    rules.origin = recipe
    return rules


def rules_from(recording: Recording, root: Source, options: Source) -> Rules:
    report = Report()
    given = [recording.document(options, report)]
    program = compile_file(recording, root, given, report).program
    document = recording.document(root, report)
    if "extends" not in document and (name := document.prose("name")):
        # A variant that is played on its own is not the ruleset under it.
        program = replace(program, name=name)
    plugins = tuple(sorted({foreign.plugin for foreign in program.foreigns}))
    observers = [partial(offer.call, offer.value) for offer in recording.offers.all("observers")]
    return Rules(program, Recipe(root, options, recording.answers, plugins), observers)
