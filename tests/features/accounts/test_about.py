from tests.support.tables import follow, update


async def test_about_says_whether_there_are_clubs_and_bots(server, ann):
    about = await follow(ann, "about")
    assert (about["has_clubs"], about["has_bots"]) == (False, False)
    club = await ann.get("club_create", name="Floor")
    await server.player("Robot", bot=True)
    await update(ann, lambda about: about["has_clubs"] and about["has_bots"])
    await ann.get("club_leave", club=club["club"])
    await update(ann, lambda about: not about["has_clubs"])
