"""The search, compiled by numba. It is the only code that repeats the rules of `game/`.

numba needs numbers and arrays, so a position is a flat array with named indexes, and results are
written into arrays that the caller brings. All of it also runs as plain Python, under a debugger,
with NUMBA_DISABLE_JIT=1. In the order in which to read them:

    jit, bits, rng      compiling, sets of cards, and random numbers
    state               how rules, positions and moves are laid out
    captures, scoring   the rules, which tests hold to `scopa_logs.game`, and a search's `Goal`
    endgame             minimax for the last plays
    task                what a search is asked, and its working memory
    reading             guessing where the unseen cards lie
    race                which moves to play out, what the playouts say, and when to stop
    search              playouts, exact endings, and valuing the moves of a position

`nets/` has the imagined players, who choose by a neural net:

    tells, features     what a net is told
    vectors, net        how it rates a move
    traits              its weights for any rules
    players             the two nets, which are in `net0.npz` and `net1.npz`, and a table's models

`encoding`, `nets/traits`, `nets/players` and `compiled` are plain Python. They build the arrays,
and compile and cache the search.

A grade depends on the order of the random draws and of the additions of floats. A change to
either must raise `EVALUATOR` in `analysis/scale.py`.
"""
