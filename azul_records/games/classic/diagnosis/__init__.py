"""Infer an engine's rules from its games. docs/diagnose.md gives the method."""
