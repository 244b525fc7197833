"""Questions as SQL files, answers as polars frames."""
