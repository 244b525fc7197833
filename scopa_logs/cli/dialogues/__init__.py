"""What a command asks at the terminal, and how it answers."""
