"""The sample season as a graded archive."""

from scopa_logs.cli.main import main
from tests.games import SAMPLES


def load_and_grade_season(folder):
    db = folder / "season.duckdb"
    samples = [SAMPLES / name for name in ("season.jsonl", "presets", "typed")]
    assert main(["load", *map(str, samples), "--db", str(db)]) == 0
    assert main(["analyze", "--effort", "quick", "--db", str(db)]) == 0
    return db
