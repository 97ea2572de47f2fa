"""Links: tables at plain HTTP addresses, what a chat shows of a link, and the read-only keys in them."""
