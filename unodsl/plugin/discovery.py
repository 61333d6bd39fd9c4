"""Loads plugins, from entry points and from files that the user names, and from nowhere else."""

import importlib.util
import sys
import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from importlib.metadata import entry_points
from os import PathLike
from pathlib import Path
from typing import Any

import pluggy

from unodsl.names import slug
from unodsl.plugin import hookspecs
from unodsl.plugin.offers import Offer, Offers, PluginError

# What each `register` takes after its name and value, in order.
_OPTIONS = {
    "variants": ("compute",),
    "rulesets": (),
    "functions": ("returns", "acts"),
    "verbs": (),
    "lints": (),
    "bots": (),
    "observers": (),
}


def discover(files: Iterable[str | PathLike[str]] = ()) -> Offers:
    """A broken entry point fails alone, into `failures`; a broken file raises `PluginError`."""
    manager = pluggy.PluginManager("unodsl")
    manager.add_hookspecs(hookspecs)
    offers = Offers()
    # Not pluggy's own loader, which skips a second entry point of one name in silence.
    for point in sorted(entry_points(group="unodsl"), key=lambda point: (point.name, point.value)):
        bundled = point.module.startswith("unodsl_plugins.")
        name = point.name if point.name not in offers.plugins else f"{point.name} ({point.module})"
        try:
            _add(manager, offers, name, point.load, bundled)
        except PluginError as error:
            offers.failures.append(error)
    files = [files] if isinstance(files, (str, PathLike)) else files
    for path in {Path(file).resolve(): Path(file) for file in files}.values():
        if not path.is_file():
            raise PluginError(f"cannot load the plugin {path}: there is no such file")
        name = path.name if path.name not in offers.plugins else str(path)
        _add(manager, offers, name, partial(_import_file, path), bundled=False)
    return offers


def _add(
    manager: pluggy.PluginManager, offers: Offers, name: str, load: Callable[[], Any], bundled: bool
) -> None:
    found: list[tuple[str, Offer]] = []

    def register(sort: str, key: str, value: Any, *more: Any, **named: Any) -> None:
        options = _checked(sort, key, value, more, named)
        key = key if sort in ("functions", "verbs") else slug(key)
        found.append((sort, Offer(key, name, value, {**options, "bundled": bundled})))

    try:
        manager.register(plugin := load(), name)
        manager.check_pending()
        for hook in (f"register_{sort}" for sort in _OPTIONS):
            if hasattr(plugin, hook) and not getattr(manager.hook, hook).get_hookimpls():
                raise TypeError(f"{hook} needs @unodsl.hookimpl above it")
        for sort in _OPTIONS:
            getattr(manager.hook, f"register_{sort}")(register=partial(register, sort))
    except (Exception, SystemExit) as error:
        raise PluginError.raised(name, error) from error
    finally:
        # One plugin at a time is registered, so that each hook call is known to be its own.
        if manager.has_plugin(name):
            manager.unregister(name=name)
    offers.plugins.append(name)
    for sort, offer in found:
        offers.by_sort.setdefault(sort, []).append(offer)


def _checked(
    sort: str, key: object, value: object, more: tuple[Any, ...], named: dict[str, Any]
) -> dict[str, Any]:
    allowed = _OPTIONS[sort]
    options = dict(zip(allowed, more, strict=False)) | named
    if len(more) > len(allowed) or options.keys() - allowed:
        raise TypeError(f"register takes a name, a value and {list(allowed) or 'nothing more'}")
    if not isinstance(key, str):
        raise TypeError(f"register takes a name first, not {key!r}")
    if sort in ("variants", "rulesets"):
        if not isinstance(value, (str, Path, Mapping)):
            raise TypeError(f"the rules of {key} must be YAML text, a mapping or a Path")
        if isinstance(value, str) and value.endswith((".yaml", ".yml")) and ":" not in value:
            raise TypeError(f"the rules of {key} look like a file's name, so give them as a Path")
    elif not callable(value):
        raise TypeError(f"{key} must be registered with something to call")
    if sort == "functions" and not isinstance(options.get("returns"), str):
        raise TypeError(f'the function {key} needs a type, such as returns="number"')
    return options


def _import_file(path: Path) -> Any:
    name = f"unodsl_plugin_{zlib.crc32(bytes(path.resolve())):08x}"
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError("it is not a Python file")
    module = importlib.util.module_from_spec(spec)
    # Dataclasses and pickle look a class's module up by name.
    sys.modules[name] = module
    spec.loader.exec_module(module)
    return module
