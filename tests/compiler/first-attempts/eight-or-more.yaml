extends: classic
rules:
  mercy:
    about: No Draw Two against someone who has 8 or more cards.
    forbid: play
    when: the card is a draw two and the next player has 8 or more cards
tests:
  - {"name": "Eight cards spared", "hands": {"p1": ["red draw2", "blue 3", "green 4", "yellow 6"], "p2": ["green 1", "green 2", "green 3", "green 4", "green 5", "green 6", "green 7", "green 8"], "p3": ["green 2", "yellow 2", "blue 4"]}, "top": "red 5", "steps": ["p1 cannot play red draw2"]}
  - {"name": "Nine cards spared", "hands": {"p1": ["red draw2", "blue 3", "green 4", "yellow 6"], "p2": ["green 1", "green 2", "green 3", "green 4", "green 5", "green 6", "green 7", "green 8", "green 9"], "p3": ["green 2", "yellow 2", "blue 4"]}, "top": "red 5", "steps": ["p1 cannot play red draw2"]}
  - {"name": "Seven cards not spared", "hands": {"p1": ["red draw2", "blue 3", "green 4", "yellow 6"], "p2": ["green 1", "green 2", "green 3", "green 4", "green 5", "green 6", "green 7"], "p3": ["green 2", "yellow 2", "blue 4"]}, "top": "red 5", "steps": ["p1 play red draw2", {"expect": {"top": "red draw2"}}]}
