"""Lesson 07: What to try next."""
