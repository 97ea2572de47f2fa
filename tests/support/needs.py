import os

import pytest


def missing(what_to_install):
    """Skips a test that can't run here. CI installs everything, so there it fails instead."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what_to_install}")
