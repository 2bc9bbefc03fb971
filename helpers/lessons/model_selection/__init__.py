"""Lesson 02: Model selection."""
