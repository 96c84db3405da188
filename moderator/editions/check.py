"""Names the mistakes in an edition."""

from moderator.editions.edition import Edition


def mistakes(edition: Edition) -> list[str]:
    return [
        f"territories.{key}: {other} is not a territory that borders it back"
        for key, land in edition.territories.items()
        for other in land.neighbours
        if other not in edition.territories or not edition.borders(other, key)
    ]
