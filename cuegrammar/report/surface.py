"""Draws what `learn --tune` tried: held-out accuracy over both thresholds."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np

from cuegrammar.learning.matrix.arrays import Floats
from cuegrammar.learning.published.thresholds import GRID_COUNTS, GRID_PREDICTIVITIES, best_cell
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.syntax.files import PathName, open_output

_FORMATS = ("png", "svg", "pdf")


def check_plot_name(path: PathName) -> None:
    """Fail before the learning and not after it."""
    if Path(path).suffix.lower()[1:] not in _FORMATS:
        raise CuegrammarError(f"{path}: a plot's name must end in {', '.join('.' + each for each in _FORMATS)}")
    if not find_spec("matplotlib"):
        raise CuegrammarError('a plot needs matplotlib; in a clone of cuegrammar, run: pip install ".[plot]"')


def plot_surface(accuracy: Floats, path: PathName) -> None:
    from matplotlib.figure import Figure

    predictivity, count = np.meshgrid(100 * np.array(GRID_PREDICTIVITIES), GRID_COUNTS)
    best = best_cell(accuracy)
    figure = Figure(figsize=(7, 5.2), layout="constrained")
    axes = figure.add_subplot(projection="3d", computed_zorder=False)
    axes.plot_surface(predictivity, count, 100 * accuracy, cmap="viridis", edgecolor="white", linewidth=0.3)
    axes.scatter(predictivity[best], count[best], 100 * accuracy[best], color="crimson", s=40)
    axes.set(xlabel="predictivity threshold (%)", ylabel="count threshold", zlabel="held-out accuracy (%)")
    axes.set_title(f"Best: {accuracy[best]:.1%} at count {count[best]} and predictivity {predictivity[best]:.0f}%")
    axes.view_init(elev=22, azim=-55)
    axes.set_box_aspect(None, zoom=0.92)
    with open_output(path) as stream:
        figure.savefig(stream, format=Path(path).suffix.lower()[1:], dpi=110)
