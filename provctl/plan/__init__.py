"""Makes the deployment plan of a resolved config."""

from provctl.plan.build import make_plan

__all__ = ["make_plan"]
