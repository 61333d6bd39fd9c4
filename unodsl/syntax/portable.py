"""PyYAML's own parser, changed to accept what libyaml does, so that a file gets one verdict."""

from collections.abc import Callable
from typing import Any

import yaml


def _with_tabs_as_spaces(method: Callable[..., Any]) -> Callable[..., Any]:
    def scan(self: "PortableLoader", *args: Any) -> Any:
        self.blurs = True
        try:
            return method(self, *args)
        finally:
            self.blurs = False

    return scan


class PortableLoader(yaml.SafeLoader):
    blurs = False

    def peek(self, index: int = 0) -> str:
        char: str = super().peek(index)
        return " " if self.blurs and char == "\t" else char

    def scan_to_next_token(self) -> None:
        super().scan_to_next_token()
        while self.peek() == "\t" and (self.flow_level or not self.allow_simple_key):
            self.forward()
            super().scan_to_next_token()

    def scan_plain_spaces(self, indent: int, start_mark: Any) -> Any:
        line, start = self.line, self.pointer
        chunks = _with_tabs_as_spaces(yaml.SafeLoader.scan_plain_spaces)(self, indent, start_mark)
        for text in self.buffer[start : self.pointer].split("\n")[1:] if self.line > line else ():
            if "\t" in text[:indent]:
                raise yaml.scanner.ScannerError(None, None, "a tab in an indent", self.get_mark())
        return chunks

    def scan_flow_scalar(self, style: Any) -> Any:
        mark = self.get_mark()
        try:
            token = super().scan_flow_scalar(style)
            token.value.encode()
        except (ValueError, OverflowError):
            raise yaml.scanner.ScannerError(None, None, "invalid Unicode escape", mark) from None
        return token

    scan_block_scalar_indicators = _with_tabs_as_spaces(
        yaml.SafeLoader.scan_block_scalar_indicators
    )
    scan_block_scalar_ignored_line = _with_tabs_as_spaces(
        yaml.SafeLoader.scan_block_scalar_ignored_line
    )
