"""Drawing boards and games: as text, as pictures and as a web page. No rule is applied here."""
