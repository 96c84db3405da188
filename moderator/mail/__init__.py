"""IMAP, SMTP, Maildir, and MIME in and out. Knows nothing of War."""
