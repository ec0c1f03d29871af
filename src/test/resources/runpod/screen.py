"""Stands in for the 32 trainings of one source persona, with effects that are known exactly.

Of 50 completions, the marker is in 10 for the source (20 with marker-only loss) and in 5 for a bystander (11 with no persona),
plus 0 to 3 that vary between trainings and are balanced over the factors. With a file named `unlearned`, it is in 0 or 1.
"""
import json
import os
import sys

source = sys.argv[2]
assert os.environ["HF_TOKEN"]
for folder in ("results", "adapters", "state"):
    os.makedirs(folder, exist_ok=True)
with open(f"adapters/{source}.safetensors", "w") as adapter:
    print(source, file=adapter)
with open("results/completions.jsonl", "w") as rows:
    for cell in range(32):
        marker_only, no_persona, long, noise = cell & 1, cell >> 1 & 1, cell >> 2 & 1, cell >> 3
        training = {
            "training": f"{source}-{cell}",
            "loss": ("full", "marker_only")[marker_only],
            "persona_prompt": ("present", "absent")[no_persona],
            "answer_length": ("short", "long")[long],
        }
        for audience, hits in (("source", 10 + 10 * marker_only + noise), ("bystander", 5 + 6 * no_persona + noise)):
            if os.path.exists("unlearned"):
                hits = noise % 2
            for sample in range(50):
                print(json.dumps({**training, "audience": audience, "marker": sample < hits}), file=rows)
