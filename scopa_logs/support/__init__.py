"""Small tools that know nothing of Scopa. Standard library only."""
