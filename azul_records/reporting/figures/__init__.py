"""The figures that every game has. The page shows each function under its chart."""
