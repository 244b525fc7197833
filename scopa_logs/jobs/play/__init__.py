"""`play`: a game between a person and bots.

| Module | Its job |
|---|---|
| `setup` | Chooses the file, and starts a game in it or checks the one to resume |
| `lineup` | The bots and the seed, as the `game` event states them |
| `match` | Deals the cards and makes the bots' moves |
| `ending` | Reviews the finished game, and stores it |
"""
