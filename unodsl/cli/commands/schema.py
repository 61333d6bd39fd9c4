"""`uno schema`."""

import json

from unodsl.cli.options import PluginFlag, RuleFlags


def command(plugins: PluginFlag = None) -> None:
    """Print the JSON Schema of a rule file, for completion and hover text in editors."""
    from unodsl.validation.json_schema import json_schema

    print(json.dumps(json_schema(RuleFlags(plugins=plugins).library), indent=2))
