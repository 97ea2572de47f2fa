"""How results are ordered and what they are worth, and when days begin and end. Pure."""
