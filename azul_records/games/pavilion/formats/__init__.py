"""The logs of Summer Pavilion that other programs write."""
