"""How Queen's Garden is shown."""
