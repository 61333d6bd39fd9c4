"""What `uno validate` does beyond compiling: tests, play-testing, and the formats of its report."""
