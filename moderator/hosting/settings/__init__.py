"""A home's settings, and a game's options."""
