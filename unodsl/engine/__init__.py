"""The interpreter: state, random numbers, Game and View."""
