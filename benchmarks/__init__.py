"""Measurements of the `dice` package; docs/benchmarks.md says how to run them."""
