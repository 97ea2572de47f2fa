"""Guided games for newcomers. Each is the end of a game, set up so that one idea decides it."""

from fairdeal_server.play.lessons.freecell import FREECELL
from fairdeal_server.play.lessons.grandfather import GRANDFATHER
from fairdeal_server.play.lessons.klondike import KLONDIKE
from fairdeal_server.play.lessons.vineyard import VINEYARD

LESSONS = {lesson.variant: lesson for lesson in (VINEYARD, GRANDFATHER, FREECELL, KLONDIKE)}
