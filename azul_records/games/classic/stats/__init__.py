"""The sums and estimates of the base game's report."""
