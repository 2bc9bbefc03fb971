"""Measurements that tell what is wrong with a model and what would help. Nothing here draws."""
