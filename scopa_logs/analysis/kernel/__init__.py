"""The search, compiled by numba. It is the only code that repeats the rules of `game/`.

numba needs numbers and arrays, so a position is a flat array with named indexes, and results are
written into arrays that the caller brings. All of it also runs as plain Python, under a debugger,
with NUMBA_DISABLE_JIT=1. In the order in which to read them:

    jit, bits, rng      compiling, sets of cards, and random numbers
    state               how rules, positions and moves are laid out
    captures, scoring   the rules, which tests hold to `scopa_logs.game`, and a search's `Goal`
    endgame             minimax for the last plays
    task                what a search is asked, and its working memory
    race                which moves to play out, what the playouts say, and when to stop

There are two searches. That in `weighted/`, for any rules, imagines players who choose by weights:

    policy              how such a player chooses a move
    sampling            guessing where the unseen cards lie
    search              playouts, and valuing the moves of a position

That in `nets/`, for Scopone, imagines players who choose by a neural net:

    tells, features     what the net is told
    vectors, net        how it rates a move
    players             the nets, and the games that they suit
    reading             guessing the three hidden hands
    search              playouts, and valuing the moves of a position

`encoding`, `nets/players` and `compiled` are plain Python. They build the arrays, and compile and
cache the searches. `weights.json` has the weighted players' weights, and `nets/*.npz` the nets.

A grade depends on the order of the random draws and of the additions of floats. A change to
either must raise `EVALUATOR` in `analysis/scale.py`.
"""
