"""What the operator does to a home and its games."""
