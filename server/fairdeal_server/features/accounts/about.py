"""What a visitor needs to know before signing in: the server, its games, and how to join it."""

from importlib.metadata import version

from fairdeal_protocol import PROTOCOL, replies, requests, rows
from fairdeal_server.core.context import Context
from fairdeal_server.core.route import Route
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.play.lessons import LESSONS
from fairdeal_server.rules.variant import Variant
from fairdeal_server.rules.variants import VARIANTS
from fairdeal_server.scoring import points, rest_days, squares, streaks


def about_route(context: Context) -> Route[requests.About, None]:
    installed_version = version("fairdeal")

    async def about(visitor: Visitor, request: requests.About, _: None) -> replies.About:
        settings = context.settings
        return replies.About(
            name=settings.name,
            version=installed_version,
            protocol=PROTOCOL,
            registration=settings.registration,
            public_boards=settings.public_boards,
            variants=list(map(_variant_info, VARIANTS.values())),
            competition=(
                *points.EXPLANATION,
                *rest_days.explanation(settings.rest_days),
                streaks.EXPLANATION,
                squares.EXPLANATION,
            ),
            page_version=context.page_version,
            renames_per_month=settings.limits.renames_per_month if settings.rate_limits else None,
        )

    return Route(requests.About, context.access.anyone, about)


def _variant_info(variant: Variant) -> rows.VariantInfo:
    idea = LESSONS[variant.name].idea if variant.name in LESSONS else None
    return rows.VariantInfo(variant.name, variant.title, variant.how_to_play, variant.has_stock, variant.strategy, idea)
