"""Times the language server as an editor sees it: from a change of the text to the answer.

python -m tests.benchmarks.lsp [--rules N]
"""

import asyncio
import random
import statistics
import time

import click

from tests.lsp.editor import SERVER, Editor, initialise

REPEATS = 15
REQUESTS = {
    "highlighting": Editor.highlight,
    "outline": Editor.outline,
    "completion": lambda editor: editor.complete("after="),
    "hover": lambda editor: editor.hover('test "'),
    "quick fixes": lambda editor: editor.fixes('test "'),
    "rename": lambda editor: editor.rename("act a", "renamed"),
    "formatting": Editor.format,
}


def rule_file(rules):
    """Rules under 40 acts, half of them with conditions, and a failing test for each act. It needs formatting."""
    chance = random.Random(0)
    lines = ["cues 1", "default a0"]
    for act in range(40):
        lines += [f"act a{act}", f'  test "w{act} and more"']
        for number in range(act, rules, 40):
            words = [f"w{number}", *(f"w{chance.randrange(rules)}" for _ in range(number % 3))]
            count = chance.randrange(20, 100)
            conditions = chance.choice(["", "", f"after=a{chance.randrange(40)} turn=new", "speaker=b end=question"])
            lines.append(f'  "{" ".join(words)}" {count / 100:.3f} {count}/100 {conditions}')
    return "\n".join(lines) + "\n"


async def milliseconds(answer):
    start = time.perf_counter()
    await answer
    return 1000 * (time.perf_counter() - start)


async def measure(text):
    client = await SERVER.start()
    await initialise(client)
    editor = Editor(client)
    times = {"first diagnostics": [await milliseconds(editor.write(text))], "diagnostics": []}
    for repeat in range(REPEATS):
        times["diagnostics"].append(await milliseconds(editor.write(f"{text}# {repeat}\n")))
        for name, request in REQUESTS.items():
            editor.send(f"{text}# {name} {repeat}\n")
            times.setdefault(name, []).append(await milliseconds(request(editor)))
            await editor.diagnostics(editor.version)
    await client.shutdown_session()
    await client.stop()
    return times


@click.command()
@click.option("--rules", default=2000, help="How many rules the file has.")
def main(rules):
    print(f"| {rules:,} rules | median ms | worst ms |\n|---|--:|--:|")
    for name, times in asyncio.run(measure(rule_file(rules))).items():
        print(f"| {name} | {statistics.median(times):.0f} | {max(times):.0f} |")


if __name__ == "__main__":
    main()
