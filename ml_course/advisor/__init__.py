"""A table in, a report and a model out: read → clean → pipeline → trials → conclude → report."""
