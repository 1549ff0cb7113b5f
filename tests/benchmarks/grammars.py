"""Learns the ready rule files in grammars/ again. Run: make grammars [ARGS=ami]"""

import shlex
import subprocess
import sys

from tests.benchmarks.common import corpus_path, split_path
from tests.paths import CUEGRAMMAR, GRAMMARS

AMI_NAMES = {
    "ass": "assess",
    "bck": "backchannel",
    "be.neg": "be_negative",
    "be.pos": "be_positive",
    "el.ass": "ask_assessment",
    "el.inf": "ask_information",
    "el.sug": "ask_suggestion",
    "el.und": "ask_understanding",
    "fra": "fragment",
    "inf": "inform",
    "off": "offer",
    "oth": "other",
    "stl": "stall",
    "sug": "suggest",
    "und": "understanding",
}
AMI = {
    "source": "AMI Meeting Corpus, manual annotations 1.7; acts renamed",
    "credit": "recorded, transcribed and labelled by the AMI Consortium (Carletta et al. 2005)",
    "terms": "CC BY 4.0, https://creativecommons.org/licenses/by/4.0/",
}
SWITCHBOARD = {
    "source": "Switchboard Dialog Act Corpus, in Nathan Duran's training split",
    "credit": "labelled by the project of Jurafsky, Shriberg and Biasca (1997); files by Christopher Potts",
    "terms": "CC BY-NC-SA 3.0, non-commercial, https://creativecommons.org/licenses/by-nc-sa/3.0/",
}
MAP_TASK = {
    "source": "HCRC Map Task Corpus, in Nathan Duran's training split",
    "credit": "Human Communication Research Centre (Anderson et al. 1991); moves by Carletta et al. (1997)",
    "terms": "CC BY-NC-SA 2.5, non-commercial, https://creativecommons.org/licenses/by-nc-sa/2.5/",
}


def with_dev(corpus):
    return [split_path(corpus, "train"), "--dev", split_path(corpus, "dev")]


RECIPES = {
    "ami": (
        AMI,
        [
            corpus_path("native/ami.zip"),
            "--no-speakers",
            "--bare-weight=0.6",
            *(f"--label={old}={new}" for old, new in AMI_NAMES.items()),
        ],
    ),
    "maptask": (MAP_TASK, with_dev("maptask")),
    "swda": (SWITCHBOARD, with_dev("swda")),
    "swda-vote": (SWITCHBOARD, [*with_dev("swda"), "--strategy=vote"]),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or RECIPES:
        meta, arguments = RECIPES[name]
        meta = meta | {"made-by": f"make grammars ARGS={name}"}
        options = [
            *(f"--meta={key}={value}" for key, value in meta.items()),
            "--force",
            "-o",
            GRAMMARS / f"{name}.cues",
        ]
        command = [*CUEGRAMMAR, "learn", *map(str, (*arguments, *options))]
        print(shlex.join(command), flush=True)
        subprocess.run(command, check=True)
