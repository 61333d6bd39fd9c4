"""The bundled plugins. They are found by entry point, like anyone else's."""
