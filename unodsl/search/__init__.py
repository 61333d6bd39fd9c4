"""Steers play toward what it has not reached, for `uno validate` and `uno diff`.

Every position that it visits comes from a deal by legal actions. It chooses only what players and
chance may: the actions, the rolls and the order of each shuffle.
"""
