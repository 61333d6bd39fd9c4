"""The server's side of the studio."""
