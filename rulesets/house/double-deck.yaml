about: A second copy of the deck, and seats for up to 20.
set: {decks: 2, max_players: 20}
