"""Lesson 08: Your own data."""
