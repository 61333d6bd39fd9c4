"""`uno diff`: positions in which two rulesets play differently."""
