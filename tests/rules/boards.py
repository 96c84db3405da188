"""Made-up boards."""

from moderator.rules.board import Board, Continent, Objective, Territory


def ring(size: int) -> Board:
    """Territories t0, t1... in a circle, on three continents, with every kind of objective."""
    return Board(
        territories={
            f"t{n}": Territory(
                continent=f"c{n * 3 // size}",
                figure=("circle", "square", "triangle")[n % 3],
                neighbours=(f"t{(n - 1) % size}", f"t{(n + 1) % size}"),
            )
            for n in range(size)
        },
        continents={f"c{n}": Continent(bonus=n) for n in range(3)},
        objectives=(
            Objective(continents=("c0", "c1")),
            Objective(continents=("c2",), others=1),
            Objective(territories=size * 2 // 3, armies=2),
            Objective(territories=size),
            Objective(destroy="azul"),
            Objective(destroy="vermelho"),
        ),
        fallback_objective=Objective(territories=size - 1),
    )
