"""An optimiser that learns much more from each position than Adam does, on a network this small."""

import torch


class Soap(torch.optim.Optimizer):
    """SOAP, for stacks of matrices: Adam, in the eigenbases of the gradients' covariances.

    Each matrix's step is scaled to the size of an orthogonal one.
    """

    def __init__(self, stacks: list[torch.nn.Parameter], lr: float) -> None:
        super().__init__(stacks, {"lr": lr})

    @torch.no_grad()
    def step(self) -> None:
        lr = self.param_groups[0]["lr"]
        for stack in self.param_groups[0]["params"]:
            state, gradient = self.state[stack], stack.grad
            if not state:
                state.update(steps=0, mean=0, square=0, rows=0, cols=0)
            state["mean"] = 0.9 * state["mean"] + gradient
            state["rows"] = 0.98 * state["rows"] + gradient @ gradient.mT
            state["cols"] = 0.98 * state["cols"] + gradient.mT @ gradient
            # The bases cost the most to compute, and after the first steps they change slowly.
            if state["steps"] < 20 or state["steps"] % 40 == 0:
                state["left"], state["right"] = basis(state["rows"]), basis(state["cols"])
            state["steps"] += 1

            left, right = state["left"], state["right"]
            state["square"] = 0.98 * state["square"] + (left.mT @ gradient @ right) ** 2
            turned = (left.mT @ state["mean"] @ right) / (state["square"].sqrt() + 1e-12)
            turned *= min(stack.shape[1:]) ** 0.5 / (turned.norm(dim=(1, 2), keepdim=True) + 1e-12)
            stack.mul_(1 - 0.03 * lr).sub_(left @ turned @ right.mT, alpha=lr)


def basis(covariances: torch.Tensor) -> torch.Tensor:
    return torch.linalg.eigh(covariances.cpu().double()).eigenvectors.to(covariances)
