"""The painted table: just another camera."""
