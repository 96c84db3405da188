"""One reader's view, turned into text, HTML, a map or an archive."""
