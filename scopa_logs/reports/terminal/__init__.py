"""What commands show in the terminal. `screen.py` does the printing."""
