"""The look-alike check on many names: its time, and how much it finds of what all pairs hold."""

import random
import time

from scopa_logs.store.similar_names import similar_pairs
from tests.store.all_pairs import look_alike

SIZES = (1_000, 5_000)
# So many names are compared with all the others, to time that and to measure the recall.
SAMPLE = 100
FIRST_NAMES = """
    Alessandro Alessandra Andrea Angela Anna Antonio Bruno Carla Carlo Chiara Claudio Daniela Dario
    Davide Elena Elisa Emanuele Enrico Fabio Federica Filippo Franca Francesco Gabriele Giacomo Gino
    Giorgia Giovanni Giulia Giuseppe Ilaria Irene Laura Lina Lorenzo Luca Lucia Luigi Marco Maria
    Mario Marta Massimo Matteo Michele Niccolò Nicola Paola Paolo Pietro Rita Roberto Rosa Salvatore
    Sara Silvia Simone Stefano Teresa Tommaso Umberto Valentina Vincenzo Vittoria
"""


def surname(rng):
    onsets = [
        "b",
        "br",
        "c",
        "ch",
        "d",
        "f",
        "g",
        "gr",
        "l",
        "m",
        "n",
        "p",
        "r",
        "s",
        "t",
        "v",
        "z",
    ]
    stem = "".join(rng.choice(onsets) + rng.choice("aeiou") for _ in range(rng.randint(1, 3)))
    return (stem + rng.choice(["ni", "lli", "tti", "ro", "ssi", "ldi", "nte", "zzo"])).title()


def variant_of(name, rng):
    first, last = name.split()
    at = rng.randrange(len(name))
    return rng.choice(
        [
            f"{first} {last[0]}.",
            f"{first[0]}. {last}",
            f"{last} {first}",
            name[:at] + name[at + 1 :],
            name[:at] + rng.choice("aeilnrst") + name[at + 1 :],
        ]
    )


def club(size):
    """One name in ten is another's, shortened, turned round or mistyped."""
    rng, names = random.Random(size), set()
    while len(names) < size:
        name = f"{rng.choice(FIRST_NAMES.split())} {surname(rng)}"
        names.add(name)
        if rng.random() < 1 / 9 and len(names) < size:
            names.add(variant_of(name, rng))
    return sorted(names)


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def measure(size):
    names = club(size)
    sample = random.Random(0).sample(names, SAMPLE)
    found, seconds = timed(lambda: set(similar_pairs(names, set(names))))
    _, one_new = timed(lambda: set(similar_pairs(names, {sample[0]})))
    pairs = [tuple(sorted((one, other))) for one in sample for other in names if one != other]
    due, sampled = timed(lambda: {pair for pair in pairs if look_alike(*pair)})
    all_pairs = sampled * size / (2 * SAMPLE)
    print(
        f"{size:6,} names: {seconds:5.2f} s, {seconds / all_pairs:.2%} of all pairs' "
        f"{all_pairs:,.0f} s; {one_new:.2f} s with one new name; {len(found):,} pairs; "
        f"recall {len(due & found)} of {len(due)}"
    )


if __name__ == "__main__":
    for size in SIZES:
        measure(size)
