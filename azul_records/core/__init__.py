"""What every game of the family has: errors, records, drafting, steps and verdicts."""
