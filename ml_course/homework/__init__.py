"""Homework: a teacher's source, the students' version of it, and grading what they hand in."""

from ml_course.homework.key import Key

__all__ = ["Key"]
