"""Many games at once: batches, their statistics, and play-testing."""
