"""SQLite: schema, migrations and typed rows."""
