"""The rules of Summer Pavilion."""
