"""How the error of a loss is put together."""

import statistics

import numpy as np
import pytest

from scopa_logs.analysis.kernel.race import Mean, blend, error_of_models, gap
from scopa_logs.analysis.scale import grade_of


def outcomes_of(gaps_by_model, deals=3000):
    """Two moves, whose gap is 1 more or less than each model's own."""
    outcomes = np.zeros((2, deals))
    for deal in range(deals):
        turn, model = divmod(deal, len(gaps_by_model))
        outcomes[0, deal] = gaps_by_model[model] + (-1) ** turn
    return outcomes


def test_the_sampling_error_is_that_of_the_paired_differences():
    outcomes = outcomes_of([0.2, 0.9], deals=40)
    differences = outcomes[0].tolist()
    expected = statistics.fmean(differences), statistics.stdev(differences) / 40**0.5
    assert gap(*outcomes, range(40)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("gaps", "grade"),
    [
        ([0.7, 0.7, 0.7], "mistake"),
        ([0.5, 0.7, 0.9], "mistake"),
        ([0.0, 0.6, 1.5], "unclear"),
        ([0.5, 0.9], "mistake"),
        ([0.1, 1.3], "unclear"),
    ],
)
def test_a_loss_is_unclear_where_the_models_disagree(gaps, grade):
    error = error_of_models(*outcomes_of(gaps), 3000, len(gaps))
    assert error == pytest.approx(statistics.stdev(gaps) / len(gaps) ** 0.5, abs=0.01)
    assert grade_of(statistics.fmean(gaps), error) == grade


def test_a_hunch_counts_by_its_precision_unless_the_playouts_contradict_it():
    hunch = Mean(0.0, 0.1)
    assert blend(Mean(0.2, 0.1), hunch, contradiction=4) == pytest.approx((0.1, 0.1 / 2**0.5))
    assert blend(Mean(1.0, 0.1), hunch, contradiction=4).mean > 0.98
