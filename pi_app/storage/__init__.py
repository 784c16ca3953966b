"""What is kept on disk: logs, settings, dice sets and history."""
