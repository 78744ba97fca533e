"""Resting: what it restores, and what the night may bring."""
