"""What the config's section `language` may hold. Its values are in config/config.yaml."""

from pydantic import Field

from predib.options import Options


class Settings(Options):
    states: int = Field(ge=4, le=256)
    classes: int = Field(ge=2)
    seed: int = Field(ge=0)
    stay: float = Field(gt=0, lt=1)
    exponent: float = Field(ge=0.1, le=0.9)
    doublings: int = Field(ge=5, le=16)
