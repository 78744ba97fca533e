"""Each ruling that the ten scenarios leave out."""

import pytest

from darksigns import engine
from darksigns.engine import runes

from .positions import STAR, A, B, C, D, Position, cards, mask, names

pytestmark = pytest.mark.once

A_WINS = "A 8, B 1, A retreat"


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_everyone_is_dealt_ten_and_anyone_may_choose_first(seats):
    """DS-1"""
    games = [engine.new_game(seats, seed) for seed in range(30)]
    assert {game.to_move for game in games} == set(range(seats))
    assert [len(engine.view(games[0], seat).hand) for seat in range(seats)] == [10] * seats
    assert len(engine.view(games[0], A).table.deck) == 60 - 10 * seats
    assert len(engine.legal_moves(games[0])) == 16


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"seats": 1}, "2 to 4 seats"),
        ({"seats": 5}, "2 to 4 seats"),
        ({"seats": 3, "keeper": 0}, "exactly four seats"),
        ({"seats": 4, "keeper": 4}, "numbered 0 to 3"),
        ({"seats": 3, "deck": cards("1") * 29}, "3 seats need 30 runes"),
        ({"seats": 2, "deck": cards("1") * 201}, "at most 200"),
        ({"seats": 2, "deck": [runes.rune(runes.MXTRESS, 12)] * 20}, "power at 13"),
    ],
)
def test_an_impossible_match_is_refused_with_the_reason(arguments, reason):
    with pytest.raises(ValueError, match=reason):
        engine.new_game(seed=0, **arguments)


def test_a_first_turn_must_play_and_a_refused_move_changes_nothing():
    """DS-2"""
    table = Position("3", "4").play("A A1")
    with pytest.raises(engine.IllegalMove, match="must play a rune"):
        engine.apply(table.game, engine.Move("retreat"))
    for illegal in ("play plain:4", "choose B1", None, 7):
        with pytest.raises(engine.IllegalMove, match="not among the legal moves"):
            engine.apply(table.game, illegal)
    assert table.play("A 3, B 4").legal() == {"1", "retreat"}


def test_a_retreated_word_stands_and_its_seat_is_skipped():
    """DS-3, DS-5"""
    table = Position("8", "2 2", "3").play("A A1, A 8, B 2, C 3, A retreat, B 2, C 1, B retreat")
    assert table.result() == ((8, 4, 4), A, A)
    assert names(sorted(table.state.void)) == "1 2 2 3 8"
    assert "A1" not in table.legal()


def test_an_empty_hand_retreats_by_itself():
    """DS-3"""
    table = Position("", "2 2", "3 3", spare="").play("A A1, B 2, C 3, B retreat")
    assert table.result() == ((0, 2, 3), C, A)


def test_the_last_seat_takes_exactly_one_turn_if_it_has_had_none():
    """DS-4, DS-12"""
    assert Position("final-word", "").play("A A1, A final-word, B 1").result() == ((0, 1), B, A)


def test_a_stolen_offering_counts_for_whoever_played_it():
    """DS-6"""
    table = Position("offering", "rage").play("A A1, A offering, B rage, A 1, B retreat")
    assert table.result() == ((2, 2), None, A)


@pytest.mark.parametrize(
    ("keeps", "kept", "voided"),
    [("B renew", "", "5 6 7"), ("B 7, B renew", "7", "5 6"), ("B 7, B 5", "5 7", "6")],
)
def test_the_last_seat_with_runes_keeps_up_to_two_and_all_draw_to_ten(keeps, kept, voided):
    """DS-7"""
    table = Position("", "5 6 7", spare="", deck="1 " * 30).play(f"A A1, {keeps}")
    assert names(table.state.hands[A]) == "1 " * 9 + "1"
    assert table.state.hands[B] == (cards("1") * 10 + cards(kept))[-10:]
    assert names(table.state.void) == voided


def test_the_void_is_reshuffled_and_then_hands_stay_short():
    """DS-7: dealt singly from the chooser."""
    table = Position("", "", spare="", deck="2 8", void="3 3 3").play("A A1")
    assert [names(hand) for hand in table.state.hands] == ["3 3 8", "2 3"]
    assert table.state.void == table.state.deck == []


@pytest.mark.parametrize(
    ("held", "star", "wins"),
    [
        ("A1 C1", "B1", True),
        ("D2 D3", "D4", True),
        ("A1 C1 A3 C3", "D4", True),
        ("A1 B2", "C3", False),  # A diagonal,
        ("A1 B1", "B2", False),  # a corner,
        ("A1 B1", "D1", False),  # a gap,
        ("C1 D1", "A2", False),  # and round the edge.
    ],
)
def test_five_stars_or_a_line_of_three_win(held, star, wins):
    """DS-8"""
    game = Position("8", "", held=[held]).play(f"A {star}, {A_WINS}").game
    assert (game.over, game.winners, game.to_move) == (
        (True, (A,), None) if wins else (False, (), A)
    )


def test_two_stars_win_the_short_game_and_then_no_move_is_legal():
    game = Position("8", "", held=["A1"], short=True).play(f"A D4, {A_WINS}").game
    assert (game.winners, engine.legal_moves(game)) == ((A,), [])
    with pytest.raises(engine.IllegalMove, match="is over"):
        engine.apply(game, "retreat")


FULL_SKY = ["B2 A3 B4", "B1 A2 B3 A4", "C1 D2 C3 D4", "D1 C2 D3 C4"]
A_WINS_OF_FOUR = "A 8, B 1, C 1, D 1, A retreat, B retreat, C retreat"


@pytest.mark.parametrize(("keeper", "winners"), [(None, (A, B, C, D)), (C, (C,))])
def test_a_full_sky_is_shared_unless_there_is_a_keeper(keeper, winners):
    """DS-8, DS-18"""
    table = Position("8", "", "", "", held=FULL_SKY, keeper=keeper)
    assert table.play(f"A A1, {A_WINS_OF_FOUR}").game.winners == winners


def test_a_deck_that_can_only_tie_ends_after_forty_nightmares():
    """DS-8"""
    game = engine.new_game(2, 0, deck=cards("awakening") * 20)
    while not game.over:
        game = engine.apply(game, engine.legal_moves(game)[0])
    assert (game.winners, engine.view(game, None).table.nightmares) == ((A, B), 40)


def test_restless_asks_each_owner_about_a_tie_and_reaches_a_retreated_word():
    """DS-10"""
    table = Position("5 queen", "3 restless", "2 offering", spare="1", deck="")
    table.play("A A1, A 5, B 3, C 2, A retreat, B 1, C offering, B restless")
    assert table.legal() == {"3", "restless"}
    assert table.play("B restless").legal() == {"2", "offering"}
    assert table.play("C 2").words() == ["", "3 1", "offering"]


def test_touch_and_what_it_fetches_are_one_play_whose_effect_fires():
    """DS-11, DS-12"""
    table = Position("3 touch", "", void="final-word 8").play("A A1, A 3, B 1, A touch")
    assert table.legal() == {"final-word", "8"}
    assert table.play("A final-word").result() == ((5, 1), A, A)
    assert sorted(table.state.void) == sorted(cards("8 touch 3 final-word 1"))


def test_touch_and_rage_stay_in_the_word_with_nothing_to_take():
    """DS-11, DS-14, DS-17"""
    table = Position("touch rage", "mxtress").play("A A1, A rage, B mxtress, A touch")
    assert table.words() == ["rage touch", "mxtress"]
    assert Position("mxtress", "rage").play("A A1, A mxtress, B rage").words()[B] == "rage"


def test_final_word_counts_runes_since_lost():
    """DS-12"""
    table = Position("8 2 final-word", "restless")
    table.play("A A1, A 8, B restless, A 2, B 1, A final-word")
    assert table.result() == ((6, 1), A, A)


def test_haunting_outlasts_its_rune_but_not_its_nightmare():
    """DS-13"""
    table = Position("haunting 8 7", "restless 6").play("A A1, A haunting, B restless, A 8, B 1")
    assert table.play("A 1, B retreat").result() == ((2, 1), A, B)
    assert table.play("B B1, B 6, A 7").state.totals == [7, 6]


def test_a_stolen_rune_has_no_effect_again():
    """DS-14"""
    table = Position("restless 8", "rage 4").play("A A1, A 8, B 4, A restless, B rage, A 1")
    assert table.words() == ["rage 1", "restless"]


def test_an_omen_voided_in_its_own_nightmare_does_not_return():
    """DS-15"""
    table = Position("omen", "restless").play("A A1, A omen, B restless, A 1, B 1, A retreat")
    assert table.play("A B1").words() == ["", ""]


def test_the_queen_asks_the_retreated_too_and_piles_merge():
    """DS-16"""
    table = Position("3", "queen", "", void="mxtress 2", deck="7", held=["B1"], piles={"D4": "6"})
    table.play("A A1, A 3, B 1, C 1, A retreat, B queen, B 1, C 1, A 1, B mxtress")
    assert table.legal() == set(STAR) - {"A1", "B1"}
    assert names(table.play("B D4").state.piles[STAR["D4"]]) == "6 1 1 1 mxtress 7"


def test_the_queen_collects_nothing_without_a_spare_star():
    """DS-16"""
    table = Position("queen", "", "", "", held=FULL_SKY).play("A A1, A queen")
    assert (table.game.to_move, table.state.piles, len(table.state.hands[A])) == (B, {}, 2)


def test_a_pile_ends_with_final_words_and_then_an_awakening_and_is_spent():
    """DS-16"""
    table = Position("", "", piles={"A1": "awakening final-word awakening 3"}).play("A A1")
    assert table.last_words() == ["3 final-word awakening", ""]
    assert table.result() == ((5, 0), A, A)
    assert (table.state.piles, len(table.state.void)) == ({}, 4)


def test_a_keeper_who_makes_a_line_leaves_and_the_next_seat_chooses():
    """DS-18"""
    table = Position("8", "", "", "", held=["B1 C1"], keeper=A).play(f"A A1, {A_WINS_OF_FOUR}")
    assert (table.game.over, table.state.stars[A], table.state.hands[A]) == (False, 0, [])
    table.play("B B1, B 1, C 1, D 1")
    assert table.result() == ((0, 1, 1, 1), None, B)


@pytest.mark.parametrize(("vigil", "winners"), [(True, (D,)), (False, ())])
def test_by_the_house_rule_a_keeper_wins_by_outlasting_fifteen_nightmares(vigil, winners):
    """DS-18"""
    table = Position("8", "", "", "", keeper=D, vigil=vigil)
    table.state.nightmares = 14
    assert table.play(f"A A1, {A_WINS_OF_FOUR}").game.winners == winners
    assert table.state.stars[A] == mask("A1")
