"""One folder for each lesson: its labs, its exercises and its quiz."""
