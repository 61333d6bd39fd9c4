"""What the compiler understood of some rules, whatever faults it found in them."""

from dataclasses import dataclass, field

from unodsl.compiler.checker import Links
from unodsl.compiler.definitions import Definitions
from unodsl.compiler.layers import Layers
from unodsl.compiler.symbols import Use
from unodsl.program.model import Program


@dataclass
class Insight:
    """`build` fills this in as it goes, so a part is None only if its pass was never reached.

    `links` holds the symbols, their scopes and the phrases, and can check further code. `uses`
    also holds those in the sound lines of faulty code. `program` needs rules with no error.
    """

    layers: Layers | None = None
    definitions: Definitions | None = None
    links: Links | None = None
    uses: list[Use] = field(default_factory=list)
    program: Program | None = None
