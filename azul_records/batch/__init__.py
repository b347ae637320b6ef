"""Many games at once: cut into chunks, run on processes or a cluster, and gathered in input order."""
