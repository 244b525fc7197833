"""The command line: a thin file for each command, with heavy imports inside it."""
