"""From a record to steps and problems, and from problems to their likely cause."""
