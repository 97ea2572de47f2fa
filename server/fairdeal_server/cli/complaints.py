"""A complaint about an argument quotes it, and the argument may hold a secret."""

from collections.abc import Callable
from typing import Any

from typer.core import TyperGroup


def group_that_hides(without_secrets: Callable[[str], str]) -> type[TyperGroup]:
    class Commands(TyperGroup):
        def invoke(self, ctx: Any) -> Any:
            try:
                return super().invoke(ctx)
            except Exception as error:
                if isinstance(message := vars(error).get("message"), str):
                    vars(error)["message"] = without_secrets(message)
                raise

    return Commands
