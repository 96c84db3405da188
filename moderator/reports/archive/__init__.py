"""What is published of a game: its page, its tables, and the index of all games."""
