"""Imagines games that one seat cannot tell from the real one.

`memory` goes through the round as that seat saw it, and keeps in `knowledge` what each card could
be. `worlds` deals cards that fit, and works out afresh the variables that `secrecy` finds to hang
on something hidden. Only what the seat saw goes in, so nothing else can come out.
"""
