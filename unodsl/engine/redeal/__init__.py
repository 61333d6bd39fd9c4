"""Imagines games that one seat cannot tell from the real one.

`memory` goes through the round as that seat saw it, and keeps in `knowledge` what each card could
be. `worlds` deals cards that fit, and works out afresh the variables that hang on something
hidden, by `reruns`. `recall` drives them, and `lines` judges typed lines with the result. Only what
the seat saw goes in, so nothing else can come out.
"""
