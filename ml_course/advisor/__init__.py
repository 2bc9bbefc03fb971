"""A table in, a report out: read → clean → trials → conclude → report. `diagnose` runs them all."""
