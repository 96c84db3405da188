"""Finds grammar/, templates/ and games/, in a checkout or inside a wheel."""

from pathlib import Path


def data(name: str) -> Path:
    package = Path(__file__).parent
    bundled = package / "_data"
    return (bundled if bundled.is_dir() else package.parent) / name
