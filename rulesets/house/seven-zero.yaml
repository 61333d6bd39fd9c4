about: A 7 swaps hands, and a 0 moves them all on.
use: [seven-swap, zero-rotate]
