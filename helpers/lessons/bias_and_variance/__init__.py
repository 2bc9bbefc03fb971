"""Lesson 03: Bias and variance."""
