"""Examples to learn from: the Ames houses, made-up problems, and ways to split them."""
