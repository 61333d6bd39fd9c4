"""Rule files to a Program: resolve the layers, merge them, check them and link them."""
