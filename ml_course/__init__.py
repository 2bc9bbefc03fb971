"""What the `ml-course` command does: it looks after a learner's lessons, and diagnoses tables."""
