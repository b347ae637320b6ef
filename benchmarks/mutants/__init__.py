"""A plain Azul engine and sets of bugs for it, written without sight of the diagnosis that they test."""
