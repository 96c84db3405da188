"""Builds the bundled maps from Natural Earth. tools/README.md says how to run it."""
