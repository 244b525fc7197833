"""The rules of Scopa, stated once. Standard library only."""
