"""A home: settings, people, tokens and limits."""
