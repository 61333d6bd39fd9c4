"""Text to trees with spans. Only this package uses PyYAML and Lark."""
