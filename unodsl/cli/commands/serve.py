"""`uno serve`."""

from typing import Annotated

from typer import Option

from unodsl.cli import serving
from unodsl.cli.naming import RulesArgument, SameAsArgument, chosen_rules
from unodsl.cli.options import PluginFlag, RuleFlags, SetFlag, WithFlag, WithoutFlag


def command(
    named: RulesArgument = None,
    rules: SameAsArgument = None,
    use: WithFlag = None,
    drop: WithoutFlag = None,
    assignments: SetFlag = None,
    plugins: PluginFlag = None,
    bots: Annotated[
        str | None, Option(metavar="FILE,…", help="Also offer these bots from `uno train`.")
    ] = None,
    lan: serving.LanFlag = False,
    host: serving.HostFlag = None,
    port: serving.PortFlag = None,
    data: serving.DataFlag = None,
    public: serving.PublicFlag = False,
    url: serving.UrlFlag = None,
) -> None:
    """Play in the browser, each from their own phone."""
    from unodsl.bots.catalog import bot_factory
    from unodsl.bots.files import offer_bots

    flags = RuleFlags(use, drop, assignments, plugins)
    for bot in offer_bots(bots.split(",") if bots else (), flags.library.offers):
        bot_factory(bot, flags.library.offers)
    where = serving.Where(lan, host, port, data, public, url)
    serving.start(flags, chosen_rules(named, rules), where)
