"""Table situations with their right outcomes, as `uno test` runs them."""
