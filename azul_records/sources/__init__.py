"""From bytes to records and back: finding files, decoding them, and telling their formats apart."""
