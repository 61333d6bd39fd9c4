"""Plain data as YAML that people will read and edit."""

import yaml


def write_yaml(data: object) -> str:
    return yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=9999)
