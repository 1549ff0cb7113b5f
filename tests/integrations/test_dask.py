"""The recipe of docs/integrations.md, as it is written there, on a real cluster."""

import random
import re

import pandas as pd

import cuegrammar
from cuegrammar.integrations.frames import tag_frame
from tests.paths import ROOT

# Each act names its place in the dialogue, so a dialogue that is split or out of order shows.
COUNTING = "cues 1\ndefault n0\n" + "".join(f'act n{n + 1}\n  "go" after=n{n}\n' for n in range(60))


def test_the_recipe_keeps_each_dialogue_whole_and_in_order(tmp_path):
    import dask.dataframe as dd
    from dask.distributed import Client, LocalCluster

    page = (ROOT / "docs" / "integrations.md").read_text(encoding="utf-8")
    recipe = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], recipe)
    tagger = cuegrammar.loads(COUNTING).tagger()
    frame = pd.DataFrame({"dialogue": random.Random(0).choices([*"abcdefghijk", None], k=300), "text": "go"})
    dd.from_pandas(frame, npartitions=20).to_parquet(tmp_path / "calls", write_index=False)

    on_loopback = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with LocalCluster(n_workers=2, threads_per_worker=1, **on_loopback) as cluster, Client(cluster):
        recipe["tag_distributed"](tagger, dd.read_parquet(tmp_path / "calls")).to_parquet(tmp_path / "tagged")

    tagged = pd.read_parquet(tmp_path / "tagged").sort_values("position")
    assert list(tagged["act"]) == list(tag_frame(tagger, frame)["act"])
    assert tagged["act"].nunique() > 20
