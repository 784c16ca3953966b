"""The loop that joins the parts."""
