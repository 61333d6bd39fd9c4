"""One match among people and bots, under every table. No I/O and no clock: `now` is passed in."""
