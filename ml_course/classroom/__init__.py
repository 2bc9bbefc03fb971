"""A learner's own copy of the lessons: making, updating, opening, saving and checking it."""
