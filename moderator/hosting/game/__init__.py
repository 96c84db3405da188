"""A hosted game: its seats, its clock, and playing it forward."""
