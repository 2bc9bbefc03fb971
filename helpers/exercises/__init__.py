"""Checked exercises and quizzes: one module and one quiz file for each lesson."""
