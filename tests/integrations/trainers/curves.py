import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.image import imread


def pixels_of(colour, picture):
    """How many pixels of a saved learning curve have that colour. Empty axes have none."""
    return np.isclose(imread(picture)[..., :3], to_rgb(colour), atol=0.01).all(axis=2).sum()
