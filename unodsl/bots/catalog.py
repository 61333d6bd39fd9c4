"""The bots by name. To add one, list it here."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from unodsl.bots.learnt import Learnt, style_of
from unodsl.bots.simple import Bot, ChaosBot, RandomBot
from unodsl.bots.styles import STYLES
from unodsl.bots.thinking import ThinkingBot
from unodsl.diagnostics import UnoError, suggest
from unodsl.engine.actions import Action
from unodsl.engine.game import Game, Rules
from unodsl.engine.view import View
from unodsl.names import slug
from unodsl.plugin.offers import Offer, Offers, PluginError

BotFactory = Callable[[Rules, int], Bot]

BUILT_IN: dict[str, BotFactory] = {
    "random": RandomBot,
    "chaos": ChaosBot,
    **{name: partial(ThinkingBot, style) for name, style in STYLES.items()},
}
ABOUT = {
    "casual": "Plays sensibly, and sometimes forgets its call. The usual opponent.",
    "chaos": "Picks evenly among all its legal actions.",
    "expert": "The strongest: counts cards, remembers, helps a partner and minds the score.",
    "random": "Plays any card that fits, and takes every chance out of turn.",
    "traditional": "Saves its action cards and wilds, and keeps two cards of one colour.",
}
DEFAULT_OPPONENT = "casual"


def bot_names(offers: Offers) -> list[str]:
    return sorted({*BUILT_IN, *offers.trained, *(offer.name for offer in offers.all("bots"))})


def bot_factory(name: str, offers: Offers, data: str | None = None) -> BotFactory:
    """With `data`, it is the trained bot that has those weights, whatever its name means today.

    Raises `UnoError` for a name that is unknown or offered twice, and for data that is no bot.
    """
    if (data := offers.trained.get(slug(name)) if data is None else data) is not None:
        try:
            Learnt.parse(data)
        except ValueError as error:
            raise UnoError(f"the data of the bot `{name}` cannot be used: {error}") from None
        return lambda rules, seed: ThinkingBot(style_of(data, rules), rules, seed)
    offer = offers.find("bots", slug(name))
    if offer and offer.name in BUILT_IN:
        raise PluginError(
            f"the plugin {offer.plugin} and unodsl itself each offer the bot `{name}`"
        )
    if offer:
        return lambda rules, seed: _Guest(offer, offer.call(offer.value, rules, seed))
    if slug(name) not in BUILT_IN:
        raise UnoError(f"there is no bot `{name}`; {suggest(slug(name), bot_names(offers))}")
    return BUILT_IN[slug(name)]


def line_up(names: Sequence[str], seats: int, files: Collection[str] = ()) -> tuple[str, ...]:
    """The last bot named fills the remaining seats. The names of `files` stay as they are spelt."""
    if not names or len(names) > seats:
        raise UnoError(f"{len(names)} bots were named for {seats} seats")
    spelt = [name if name in files else slug(name) for name in names]
    return (*spelt, *spelt[-1:] * (seats - len(names)))


class _Guest:
    """A plugin's bot. Its failures name the plugin, and without `react` it takes every chance."""

    def __init__(self, offer: Offer, bot: Any) -> None:
        self.offer, self.bot = offer, bot

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        return self._among(actions, self.offer.call(lambda: self.bot.choose(view, list(actions))))

    def search(
        self, view: View, actions: Sequence[Action], redeal: Callable[[int], Game]
    ) -> Action:
        if not hasattr(self.bot, "search"):
            return self.choose(view, actions)
        return self._among(actions, self.offer.call(self.bot.search, view, list(actions), redeal))

    def react(self, view: View, actions: Sequence[Action]) -> Action | None:
        if not hasattr(self.bot, "react"):
            return actions[0]
        chosen = self.offer.call(self.bot.react, view, list(actions))
        return None if chosen is None else self._among(actions, chosen)

    def _among(self, actions: Sequence[Action], chosen: object) -> Action:
        for action in actions:
            if action is chosen or action.text == str(chosen):
                return action
        offer = self.offer
        raise PluginError(
            f"the bot {offer.name} of {offer.plugin} chose `{chosen}`, which was not offered"
        )
