"""A play-by-email moderator for War Simultâneo. The public surface is named in docs/architecture.md."""
