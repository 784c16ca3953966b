"""The reader's weights, and the seeded code that makes their training data and trains them."""
