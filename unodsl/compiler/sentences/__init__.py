"""Reads the rows of words that fit no phrase exactly, by a few features that all phrases share."""
