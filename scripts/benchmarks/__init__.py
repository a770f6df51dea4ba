"""The benchmarks that `scripts/benchmark` runs."""
