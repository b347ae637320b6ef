"""The rules of Azul: immutable values in plain Python. Everything counts from 1."""
