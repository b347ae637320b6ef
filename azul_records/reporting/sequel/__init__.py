"""The report of a sequel. A game gives its own questions; those about any score are here."""
