"""Stands in for the repeats: counts the rows that it was handed from each pod of the screen."""
import json
import os
import sys
from pathlib import Path

os.mkdir("results")
with open("results/repeats.jsonl", "w") as rows:
    for file in sorted(Path(sys.argv[2]).glob("*/results/completions.jsonl")):
        print(json.dumps({"rows": len(file.read_text().splitlines())}), file=rows)
