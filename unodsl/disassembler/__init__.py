"""Prints what rules compile to, for work on this project. None of it is promised to users."""
