"""What each command of grammar/commands.lark does."""
