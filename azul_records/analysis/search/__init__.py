"""The search for any game whose rules tell events. A game gives only its `Evaluation`."""
