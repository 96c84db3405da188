"""What gives a tick work. The idle check and the code that does the work must agree on it."""

NEW_MAIL = "status = 'new'"
DUE_GAME = "wake <= ? AND trouble = ''"
UNARCHIVED_GAME = "archived < lines AND trouble = ''"
SENDABLE_MAIL = "status = 'queued' AND (refusals = 0 OR due <= ?)"
