"""Game review: what each move cost, what was better, and how much was luck."""
