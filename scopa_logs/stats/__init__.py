"""Questions as SQL files, answers as frames and typed facts. The words are in `reports/`."""
