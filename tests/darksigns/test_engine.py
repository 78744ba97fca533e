"""What holds for every match, and for every bot."""

import hashlib
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from benchmarks.dark_signs import play, soak
from darksigns import bots, engine
from darksigns.bots.search import imagine, search
from darksigns.engine.moves import move_for
from darksigns.engine.runes import AWAKENING, FACE_DOWN, rune

from .positions import A, B, Position

pytestmark = pytest.mark.once


def test_random_matches_end_keep_their_runes_and_replay():
    assert soak(range(45)) > 45 * 30


def test_a_stored_match_replays_as_it_was_played():
    """If this fails, matches in people's databases no longer open."""
    game = engine.new_game(4, 2016)
    while not game.over:
        moves = sorted(map(str, engine.legal_moves(game)))
        game = engine.apply(game, moves[7 * len(game.moves) % len(moves)])
    told = ", ".join(map(str, game.moves))
    assert hashlib.sha256(told.encode()).hexdigest()[:12] == "77ecf6c09903"


def test_a_move_leaves_the_earlier_game_as_it_was():
    game = engine.new_game(3, 1)
    later = engine.apply(game, engine.legal_moves(game)[0])
    engine.view(game, A).table.hands[A].clear()
    assert game == engine.new_game(3, 1) != later


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_shuffling_the_unseen_runes_changes_no_view_and_no_bots_move(seats):
    rng, game, changed = Random(seats), engine.new_game(seats, seats), 0
    while not game.over:
        seen = engine.view(game, game.to_move)
        other = replace(game, _state=imagine(game._state, seen.unseen, rng))
        changed += other._state.hands != game._state.hands
        seen_there = engine.view(other, game.to_move)
        assert seen_there == seen
        assert engine.view(other, None) == engine.view(game, None)
        for level in ("easy", "normal"):
            assert bots.choose(level, seen_there, Random(1)) == bots.choose(level, seen, Random(1))
        first, second = (search(s.table, s.unseen, Random(1), 100) for s in (seen, seen_there))
        assert first == second
        assert move_for(seen.table.ask, first) in engine.legal_moves(game)
        game = engine.apply(game, rng.choice(seen.moves))
    assert changed > len(game.moves) / 2


def test_a_view_holds_only_its_own_hand_and_no_seed():
    seen = engine.view(engine.new_game(3, 987654321), A)
    assert "987654321" not in repr(seen)
    assert {*seen.table.deck, *seen.table.hands[1], *seen.table.hands[2]} == {FACE_DOWN}
    assert FACE_DOWN not in seen.hand


def test_normal_beats_random_play():
    assert sum(play(["normal", "random"], seed).winners == (A,) for seed in range(40)) >= 36


def test_hard_sees_a_forced_win_that_normal_misses():
    """The star decides the match, and B's one rune ends the nightmare: A has only one turn."""
    table = Position("2 8", "", spare="", deck="", held=["A1 B1"])
    table.state.hands[B] = [rune(AWAKENING, 5)]
    table.play("A C1")
    seen = engine.view(table.game, A)
    assert str(bots.choose("normal", seen, Random(0))) == "play plain:2"
    assert str(bots.choose("hard", seen, Random(0))) == "play plain:8"


def test_a_bot_says_when_it_cannot_move():
    game = engine.new_game(2, 1)
    with pytest.raises(ValueError, match="not this seat’s move"):
        bots.choose("easy", engine.view(game, 1 - game.to_move), Random(0))
    with pytest.raises(ValueError, match="easy, normal or hard"):
        bots.choose("brutal", engine.view(game, game.to_move), Random(0))


def test_the_engine_and_the_bots_need_no_django():
    code = "import sys; from darksigns import bots, engine; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
