"""What a visitor needs to know before signing in: the server, its games, and how to join it."""

from collections.abc import Sequence
from importlib.metadata import version

from fairdeal_protocol import PROTOCOL, replies, requests, rows
from fairdeal_rules.variant import Variant
from fairdeal_rules.variants import VARIANTS
from fairdeal_server.context import Context
from fairdeal_server.core.route import Live, Route, Shared, anyone
from fairdeal_server.core.visitor import Visitor
from fairdeal_server.play.lessons import LESSONS
from fairdeal_server.scoring import points, rest_days, squares, streaks
from fairdeal_server.settings import Settings, stored_settings


def about_route(context: Context) -> Route[requests.About, None]:
    installed_version = version("fairdeal")

    async def about(visitor: Visitor, request: requests.About, _: None) -> replies.About:
        return described(context.access.settings_for(visitor), is_signed_in=visitor.player is not None)

    async def for_strangers(request: requests.About) -> replies.About:
        return described(context.settings, is_signed_in=False)

    async def for_players(_: object, reply: replies.About, player_ids: Sequence[int]) -> dict[int, dict[str, object]]:
        is_hidden = reply.announcement != context.live_settings.announcement
        return {
            player_id: {"announcement": context.live_settings.announcement} for player_id in player_ids if is_hidden
        }

    def described(settings: Settings, *, is_signed_in: bool) -> replies.About:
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
            announcement=context.live_settings.announcement if is_signed_in or settings.public_boards else None,
        )

    def sees_as_others(visitor: Visitor, request: requests.About) -> bool:
        return context.access.settings_for(visitor) == context.settings

    shared = Shared(read=for_strangers, read_own=for_players, suits=sees_as_others)
    live = Live(lambda request, player_id: [stored_settings.SUBJECT], shared=shared)
    return Route(requests.About, anyone, about, is_greeting=True, live=live)


def _variant_info(variant: Variant) -> rows.VariantInfo:
    idea = LESSONS[variant.name].idea if variant.name in LESSONS else None
    return rows.VariantInfo(
        variant=variant.name,
        title=variant.title,
        rules=variant.how_to_play,
        has_stock=variant.has_stock,
        strategy=variant.strategy,
        lesson=idea,
    )
