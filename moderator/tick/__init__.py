"""One run: fetch, handle, close what is due, send, archive."""
