"""Steps through a saved game, and writes its moments out as scenarios."""
