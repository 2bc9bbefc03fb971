"""A learner's own copy of the lessons: making it, opening it, saving it and checking it."""
