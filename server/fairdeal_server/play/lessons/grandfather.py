from fairdeal_server.play.lessons.lesson import Lesson, LessonStep, piles
from fairdeal_server.rules.position import Position

_LEAVE_THE_TEN = "That would cost a move: from the waste, the 10♥ can go straight home after the 9♥. Draw instead."

GRANDFATHER = Lesson(
    variant="grandfather",
    idea="Don't play every card out of the waste",
    start=Position(
        piles("9C 8C 7C, JH, 6D, KC, , TD 9D, JS, KH, , QD, TC, 8D, , KD, TS, QC, , JD, JC, "),
        foundations=(5, 5, 8, 8),
        stock=("QS", "TH", "QH", "9H", "9S"),
        waste=("7D", "6C", "KS"),
    ),
    steps=(
        LessonStep("t3-f", "Every card has to go home, in as few moves as you can. Drag the 6♦ up onto the 5♦."),
        LessonStep("draw", "Nothing else can go home. Tap the stock to draw a card onto the waste."),
        LessonStep(
            "draw",
            "The Q♠ could go into an empty pile, but every move counts. It can wait where it is. Draw again.",
            {"w-e": "That would cost a move: the Q♠ can go home straight from the waste later. Draw instead."},
        ),
        LessonStep(
            "draw",
            "Piles build down in suit, and a run moves as one. The 10♥ fits on the J♥, but needn't go there. Draw.",
            {"w-t2": _LEAVE_THE_TEN, "w-e": _LEAVE_THE_TEN},
        ),
        LessonStep(
            "w-t8",
            "This one can't stay: the Q♥ covers the 10♥, which must go home first. Tap the Q♥, and then the K♥.",
            {"w-e": "That works too, but keep empty piles for cards with nowhere else to go. Use the K♥."},
        ),
        LessonStep("draw", "Hearts are waiting for their 9. Draw."),
        LessonStep("w-f", "There it is! Send the 9♥ home."),
        LessonStep("w-f", "And the 10♥ follows, straight from the waste: one move instead of two."),
        LessonStep("draw", "The Q♠ is still waiting its turn. Draw the last card."),
        LessonStep("auto", "Auto sends home all that can go, from the waste too. Press it, and enjoy."),
    ),
    closing=(
        "Nobody could do that in fewer moves. Leave a card in the waste unless it covers a lower one of its own suit."
    ),
)
