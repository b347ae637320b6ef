"""The public functions, which `azul_records` gives by name."""
