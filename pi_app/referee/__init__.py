"""Events in, rulings out."""
