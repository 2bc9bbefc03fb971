"""Tools for those who write the course: building lessons and driving them in a browser."""
