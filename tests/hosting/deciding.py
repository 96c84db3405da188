"""Brings a game on the small board to a decision step."""

from tests.hosting.playing import game, place, placement, post, stage


def bring_to_contest(world):
    """Orders for a placement, and attacks by two players on one territory. Returns the texts and its name."""
    table = world.table()
    owners, lands = table.position.owners, table.edition.territories
    for target, territory in lands.items():
        origins = {owners[key]: key for key in territory.neighbours if owners[key] != owners[target]}
        if len(origins) == 2:
            break
    texts = {table.row.names[owners[target]]: (f"{territory.name} 2", "PASSO")}
    for owner, key in origins.items():
        texts[table.row.names[owner]] = (f"{lands[key].name} 2", f"{lands[key].name} > {territory.name} 2")
    return texts, territory.name


def _chooser(world):
    assert stage(world) == (1, "decision")
    (question,) = game(world).position.questions
    return game(world).names[question.chooser]


def ask_for_a_cut(world):
    """Ana places one army too many. Returns who must cut it."""
    place(world, players=["Bruno", "Carla"])
    post(world, "Ana", placement(world, "Ana", extra=1))
    world.tick(hours=25)
    return _chooser(world)


def ask_for_a_target(world):
    """Returns who must choose, and the answer that strikes his rival."""
    texts, target = bring_to_contest(world)
    for who, (placing, attacking) in texts.items():
        post(world, who, placing if attacking == "PASSO" else f"{placing}\n{attacking}")
    world.tick(hours=25)
    if stage(world) == (1, "attack"):
        world.tick(hours=25)
    chooser = _chooser(world)
    (rival,) = (who for who, (_, attacking) in texts.items() if attacking != "PASSO" and who != chooser)
    return chooser, f"ALVO {target} {rival}"
