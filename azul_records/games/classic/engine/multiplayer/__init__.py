"""The search for three and four players, in which each seat plays for itself."""
