"""The Python back end: a Plan as Python, with the state and the helpers that it runs on."""
