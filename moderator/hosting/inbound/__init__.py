"""From the mailbox to what a mail does, and its reply."""
