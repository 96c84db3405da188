"""Edition files, turned into checked boards with their names and shapes."""
