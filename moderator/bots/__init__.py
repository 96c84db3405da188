"""Computer players: one player's view, turned into orders."""
