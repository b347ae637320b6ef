"""The record format `azul-record/1`: its types, its schema, reading and writing. Legality is judged elsewhere."""
