"""`uno serve`: rooms behind HTTP and WebSockets, and the pages that draw them."""
