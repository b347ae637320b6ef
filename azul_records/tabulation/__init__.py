"""Tables as DataFrames and as files."""
