"""The analysis board: a local web app over a folder of records."""
