"""One mail in, one reply out."""
