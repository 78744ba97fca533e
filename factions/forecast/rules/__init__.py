"""The world's real rules, played many times over with nobody intervening."""
