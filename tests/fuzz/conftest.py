import os
from random import Random

import pytest


@pytest.fixture
def random():
    """The same on every run. To search further, set FUZZ_SEED."""
    return Random(os.environ.get("FUZZ_SEED", "fairdeal"))
