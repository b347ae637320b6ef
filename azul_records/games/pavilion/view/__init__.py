"""How Summer Pavilion is shown."""
