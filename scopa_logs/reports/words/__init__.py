"""Every sentence and label about a game or a figure, alike for the terminal, files and pages."""
