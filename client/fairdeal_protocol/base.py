"""What every message is built on. The public names for these are in `requests` and `replies`."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

RequestId = int | float | str
Number = Annotated[int, Meta(ge=0, le=2**53)]
Limit = Annotated[int, Meta(ge=0)]  # the server cuts it down to its largest page
Key = Annotated[str, Meta(min_length=1, max_length=1000)]


class BaseRequest(Struct, kw_only=True, omit_defaults=True, tag_field="type"):
    id: RequestId | None = None


class BaseReply(Struct, kw_only=True, tag_field="type"):
    id: RequestId | UnsetType | None = UNSET  # None answers a frame whose id couldn't be read
