"""Tvete's Grandfather, free or strict."""
