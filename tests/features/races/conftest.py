import pytest


@pytest.fixture
async def room(ann, bob):
    made = await ann.get("race_create", variant="grandfather", minutes=10)
    return await bob.get("race_join", code=made["code"].lower())
