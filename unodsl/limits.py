"""The sizes past which a rule file or a game is refused, so that everything stops."""

FILE_BYTES = 1_000_000
NESTING = 50
YAML_NODES = 100_000
CARDS = 2_000
SEATS = 20
LOOP_NESTING = 10
STEPS = 1_000_000
NUMBER = 1_000_000_000
LIST_ITEMS = 2_000
RULE_DEPTH = 50
ROUND_ACTIONS = 20_000
MATCH_ROUNDS = 1_000
