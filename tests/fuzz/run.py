"""Fuzz the parsers with atheris: python -m tests.fuzz.run [TARGET] [SECONDS]"""

import subprocess
import sys
import tempfile
from pathlib import Path

WORDS = (
    'game round deal play score result "take": "hands": "meta": "note": "scopa": "conceded":'
    ' "deck": "winner": "totals": "date": "dealer": null true [] {} french spanish'
    " Round Hands: Score:"
    " Result: Winner: Conceded: Players: Game: Deck: Date: Time: Rules: Meta:"
    " dealer players scopa escoba x * ? \\ud800"
)


def fuzz(name, seconds):
    import atheris

    with atheris.instrument_imports(include=["scopa_logs.notation", "scopa_logs.replay"]):
        from tests.fuzz import seeds, targets, workbooks

    corpus = Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-"))
    for at, seed in enumerate((seeds.SEEDS | workbooks.SEEDS)[name]):
        (corpus / str(at)).write_bytes(seed)
    words = corpus.with_suffix(".dict")
    words.write_text(
        "".join('"' + "".join(f"\\x{b:02x}" for b in w.encode()) + '"\n' for w in WORDS.split())
    )
    flags = [
        f"-max_total_time={seconds}",
        "-timeout=10",
        "-max_len=4000" if name in (*workbooks.TARGETS, "site_log") else "-max_len=1200",
        "-print_final_stats=1",
        f"-dict={words}",
        f"-artifact_prefix={corpus}-",
    ]
    atheris.Setup([sys.argv[0], str(corpus), *flags], (targets.TARGETS | workbooks.TARGETS)[name])
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) > 1:
        fuzz(sys.argv[1], sys.argv[2] if len(sys.argv) > 2 else 300)
    else:
        for target in ("cards", "events", "shorthand", "sheets", "site_log", "xlsx", "ods"):
            subprocess.run([sys.executable, "-m", "tests.fuzz.run", target], check=True)
