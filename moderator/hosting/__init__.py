"""Seats, deadlines, what each message does, and the tick."""
