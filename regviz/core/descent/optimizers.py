"""Update rules. Each turns the gradient into a direction d, and the caller takes the step θ ← θ − αd.

An optimizer replaces its arrays and never writes into them, so a shallow copy saves its state. It treats
each parameter on its own and by plain arithmetic, so it works on a lone float too.
"""

from dataclasses import dataclass
from typing import ClassVar

from regviz.support.arrays import Array


class Optimizer:
    title: ClassVar[str]
    rule: ClassVar[tuple[str, ...]]
    symbol: ClassVar[str]  # what the rule calls d
    script: ClassVar[tuple[str, ...]]  # for an exported script: what it remembers, then the lines of a step
    # Set by those that divide by the gradient's size, which makes α a length and not a multiplier.
    epsilon: ClassVar[float | None] = None
    # How many times α it comes to move under a steady gradient.
    gain: ClassVar[float] = 1.0

    def direction(self, gradient: Array) -> Array:
        raise NotImplementedError


class GradientDescent(Optimizer):
    """Straight downhill."""

    title = "Plain"
    rule = ("θ ← θ − α∇J",)
    symbol = "∇J"
    script = "", "theta = theta - alpha * g"

    def direction(self, gradient: Array) -> Array:
        return gradient


@dataclass
class Momentum(Optimizer):
    """A heavy ball, which keeps most of its velocity from step to step."""

    title = "Momentum"
    rule = ("v ← 0.9v + ∇J", "θ ← θ − αv")
    symbol = "v"
    script = "velocity = 0", "velocity = 0.9 * velocity + g", "theta = theta - alpha * velocity"
    beta: ClassVar[float] = 0.9
    gain = 1 / (1 - beta)

    velocity: Array | float = 0.0

    def direction(self, gradient: Array) -> Array:
        self.velocity = self.beta * self.velocity + gradient
        return self.velocity


@dataclass
class Adagrad(Optimizer):
    """Divides each parameter's gradient by the root of the sum of its squares so far."""

    title = "Adagrad"
    rule = ("G ← G + (∇J)²", "θ ← θ − α∇J/√G")
    symbol = "∇J/√G"
    script = "G = 0", "G = G + g**2", "theta = theta - alpha * g / (np.sqrt(G) + 1e-10)"
    epsilon: ClassVar[float] = 1e-10

    squares: Array | float = 0.0

    def direction(self, gradient: Array) -> Array:
        self.squares = self.squares + gradient * gradient
        return gradient / (self.squares**0.5 + self.epsilon)


@dataclass
class RMSProp(Optimizer):
    """Adagrad with a fading memory, so that its steps do not die away."""

    title = "RMSProp"
    rule = ("s ← 0.99s + 0.01(∇J)²", "θ ← θ − α∇J/√s")
    symbol = "∇J/√s"
    script = "s = 0", "s = 0.99 * s + 0.01 * g**2", "theta = theta - alpha * g / (np.sqrt(s) + 1e-8)"
    beta: ClassVar[float] = 0.99
    epsilon: ClassVar[float] = 1e-8

    squares: Array | float = 0.0

    def direction(self, gradient: Array) -> Array:
        self.squares = self.beta * self.squares + (1 - self.beta) * gradient * gradient
        return gradient / (self.squares**0.5 + self.epsilon)


@dataclass
class Adam(Optimizer):
    """Momentum over RMSProp, each average corrected for having started at zero."""

    title = "Adam"
    rule = (
        "m ← 0.9m + 0.1∇J,  m̂ = m/(1 − 0.9ᵗ)",
        "s ← 0.999s + 0.001(∇J)²,  ŝ = s/(1 − 0.999ᵗ)",
        "θ ← θ − αm̂/√ŝ",
    )
    symbol = "m̂/√ŝ"
    script = (
        "m = s = 0",
        "m, s = 0.9 * m + 0.1 * g, 0.999 * s + 0.001 * g**2",
        "m_hat, s_hat = m / (1 - 0.9 ** (step + 1)), s / (1 - 0.999 ** (step + 1))",
        "theta = theta - alpha * m_hat / (np.sqrt(s_hat) + 1e-8)",
    )
    beta1: ClassVar[float] = 0.9
    beta2: ClassVar[float] = 0.999
    epsilon: ClassVar[float] = 1e-8

    mean: Array | float = 0.0
    squares: Array | float = 0.0
    count: int = 0

    def direction(self, gradient: Array) -> Array:
        self.count += 1
        self.mean = self.beta1 * self.mean + (1 - self.beta1) * gradient
        self.squares = self.beta2 * self.squares + (1 - self.beta2) * gradient * gradient
        mean = self.mean / (1 - self.beta1**self.count)
        squares = self.squares / (1 - self.beta2**self.count)
        return mean / (squares**0.5 + self.epsilon)


OPTIMIZERS: dict[str, type[Optimizer]] = {
    "gd": GradientDescent,
    "momentum": Momentum,
    "adagrad": Adagrad,
    "rmsprop": RMSProp,
    "adam": Adam,
}
