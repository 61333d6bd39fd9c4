"""The full-screen table. `scene` holds its state, `board` paints it, and `app` runs it."""
