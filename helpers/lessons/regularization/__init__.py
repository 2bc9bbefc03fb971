"""Lesson 04: Regularization."""
