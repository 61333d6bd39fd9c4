about: All hands are face up.
zones:
  hand: {change: true, seen_by: everyone}
