import torch

# The networks here are too small to gain from more.
torch.set_num_threads(1)
