from fairdeal_server.play.record import Result
from fairdeal_server.scoring.squares import squares


def win(over, undos=0, par=90):
    return squares(Result("won", 90 + over, 52, 0), par, undos)


def test_ordinary_wins_get_different_rows():
    assert len({win(over) for over in range(15)}) == 7
    assert [win(12, undos) for undos in (0, 2, 6)] == ["🟩" * 5 + rest for rest in ("🟨" * 5, "🟨🟨🟨🟧🟧", "🟧" * 5)]


def test_only_par_is_all_green_and_no_win_lacks_green():
    assert win(0) == win(-2, undos=1) == win(30, par=None) == "🟩" * 10
    for over in range(1, 300):
        for undos in range(0, over // 2 + 1, 3):
            row = win(over, undos)
            assert (len(row), 1 <= row.count("🟩") <= 9, "🟧" in row) == (10, True, undos > 0)


def test_a_loss_is_never_full_and_empty_only_with_nothing_home():
    blue = [squares(Result("lost", 9, home, 0), 90, 0).count("🟦") for home in (0, 1, 26, 51)]
    assert blue == [0, 1, 5, 9]
