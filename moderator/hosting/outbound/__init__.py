"""From what has to be told to the mail that tells it."""
