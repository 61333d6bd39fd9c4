"""The typed, immutable form of a ruleset: the one definition of what rules mean."""
