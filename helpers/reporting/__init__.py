"""`diagnose`, and its report in words, pictures and JSON."""
