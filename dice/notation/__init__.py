"""Typed rolls such as `4d6kh3 + 2`: `parsing` makes an `expression`, which `rolling` rolls."""
