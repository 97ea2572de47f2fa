"""The wire between Fairdeal's server and its clients. docs/protocol.md says what each message means.

Public: the names below, and the message classes and their fields in `requests`, `replies` and `rows`.
Later releases add messages and fields, and take none away. The `console_` modules aren't public.
"""

from fairdeal_protocol.errors import ErrorCode

PROTOCOL = 1
MAX_REQUEST_BYTES = 16 * 1024
OVERALL = "overall"  # stands in for a variant, to ask for a season over all games

__all__ = ["MAX_REQUEST_BYTES", "OVERALL", "PROTOCOL", "ErrorCode"]
