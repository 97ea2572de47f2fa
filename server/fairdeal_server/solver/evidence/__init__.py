"""Examines one won game for signs of help. What they amount to is for `scoring/weighing.py` to say."""
