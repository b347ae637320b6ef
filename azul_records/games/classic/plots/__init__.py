"""What each chart shows, as plain values. Pages, pictures, tables and sentences are all made from these."""
