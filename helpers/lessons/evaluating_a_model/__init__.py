"""Lesson 01: Evaluating a model."""
