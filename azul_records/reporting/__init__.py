"""The strategy report: questions and answers, as HTML, PDF or JSON."""
