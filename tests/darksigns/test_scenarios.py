"""Ten nightmares worked out by hand. They are the examples in docs/rules/dark-signs.md."""

import pytest

from .positions import A, B, C, Position, names

pytestmark = pytest.mark.once


def test_the_last_seat_gets_no_further_turn():
    """DS-4"""
    table = Position("3 2", "4").play("A A1, A 3, B 4, A 2, B retreat")
    assert table.result() == ((5, 4), A, B)


def test_an_opening_awakening_ties_before_anyone_else_plays():
    """DS-9, DS-5"""
    table = Position("awakening", "").play("A A1, A awakening")
    assert table.result() == ((0, 0), None, A)
    assert "A1" in table.legal()


def test_restless_voids_itself_and_the_mxtress():
    """DS-10, DS-17"""
    table = Position("2 restless", "mxtress 4").play("A A1, A 2, B mxtress, A restless")
    assert names(table.state.void) == "restless mxtress"
    assert table.play("B 4, A retreat").last_words() == ["2", "4"]
    assert table.result() == ((2, 4), B, A)


def test_haunting_loss_spares_only_the_mxtress():
    """DS-13, DS-17"""
    table = Position("2 3 final-word", "mxtress haunting")
    table.play("A A1, A 2, B mxtress, A 3, B haunting, A final-word")
    assert table.result() == ((3, 14), B, A)


def test_a_stolen_final_word_keeps_its_power():
    """DS-12, DS-14"""
    table = Position("2 final-word", "1 rage", "1")
    table.play("A A1, A 2, B 1, C 1, A final-word, B rage, B final-word, C retreat")
    assert table.last_words() == ["2 rage", "1 final-word", "1"]
    assert table.result() == ((3, 3, 1), None, A)


def test_touch_fetches_neither_a_touch_nor_the_mxtress():
    """DS-11, DS-17"""
    table = Position("touch 1", "8", void="mxtress touch haunting").play("A A1, A touch")
    assert table.words() == ["haunting", ""]
    assert table.play("B 8, A 1, B retreat").result() == ((2, 1), A, B)


def test_a_stolen_omen_returns_to_the_thief_once():
    """DS-15"""
    table = Position("omen 2 1", "rage 3").play("A A1, A omen, B rage, A 2, B retreat")
    assert table.result() == ((3, 1), A, B)
    assert table.play("B B1").words() == ["", "omen"]
    assert "retreat" not in table.legal()
    assert table.play("B 3, A 1, B retreat").result() == ((1, 8), B, B)
    assert "omen" in names(table.state.void)
    assert table.play("B C1").words() == ["", ""]


def test_with_equal_offerings_an_awakening_gives_its_player_the_choice():
    """DS-6"""
    table = Position("6 awakening", "offering", "offering")
    table.play("A A1, A 6, B offering, C offering, A awakening")
    assert table.result() == ((6, 2, 2), A, A)


def test_an_earlier_retreat_beats_the_awakening():
    """DS-6"""
    table = Position("6 1 awakening", "offering 1", "offering")
    table.play("A A1, A 6, B offering, C offering, A 1, B 1, C retreat, A awakening")
    assert table.result() == ((7, 3, 2), A, C)


def test_the_queens_pile_is_played_by_whoever_chooses_its_star():
    """DS-16"""
    table = Position("queen", "2 8", void="4", deck="7 final-word")
    table.play("A A1, A queen, A 1, B 1, A D4, B 2, A retreat")
    assert table.result() == ((5, 2), A, A)
    table.play("A D4")
    assert sorted(table.words()[A].split()[:3]) == ["1", "1", "4"]
    assert table.play("B 8").result() == ((12, 8), A, A)
