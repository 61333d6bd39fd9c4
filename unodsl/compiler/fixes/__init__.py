"""Works out what a faulty line was meant to say, and the edits that make it say so."""
