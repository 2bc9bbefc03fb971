"""Lesson 05: Learning curves."""
