"""Lesson 06: Neural networks."""
