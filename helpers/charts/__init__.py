"""Drawing with matplotlib, in one style. Nothing here fits a model."""
