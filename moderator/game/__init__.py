"""One hosted game: its orders, its clock, its seats and its mail."""
