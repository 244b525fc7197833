"""A game that a player saved from Board Game Arena. docs/board-game-arena.md has the format.

| Module | Job |
|---|---|
| `reader` | Finds the log in a saved archive or page, and gives its game to the builder |
| `packets` | Checks the log's events, and puts them in the order in which they happened |
| `table` | Follows those events, and gathers the rounds, the result and the signs of the rules |
| `options` | Lists the site's rules that fit those signs, for the referee to choose from |
"""
