"""One module a format. An importer translates and never repairs, and carries over the claims that a log makes."""
