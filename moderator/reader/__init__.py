"""Text, turned into typed orders and commands, or problems with their line."""
