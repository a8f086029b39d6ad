"""The variables from which Compose takes the secrets' values."""

from collections import Counter

from provctl.plan import secret_references
from provctl.plan.model import Plan, SecretKey, Text

# Every shell sets these, so a secret of that name would silently get the wrong value.
SHELL_VARIABLES = ("HOME", "HOSTNAME", "LANG", "LOGNAME", "PATH", "PWD", "SHELL", "TERM", "USER")


class Variables:
    """Each is named after its secret's key, with the Secret's name where that is needed."""

    def __init__(self, plan: Plan) -> None:
        own = {f"{each.name}-secrets" for each in plan.services}
        containers = [each for service in plan.services for each in service.containers]
        secrets = [one for each in containers for one in secret_references.secrets_of(each)]
        secrets += [
            one.content
            for each in containers
            for one in each.files
            if isinstance(one.content, SecretKey)
        ]
        short = {
            one: secret_references.variable_name(one.key) for one in secrets if one.secret in own
        }
        uses = Counter([*short.values(), *SHELL_VARIABLES])
        self.names = {secret: name for secret, name in short.items() if uses[name] == 1}
        taken = {*self.names.values(), *SHELL_VARIABLES}
        for secret in secrets:
            if secret not in self.names:
                long = secret_references.variable_name(secret.secret, secret.key)
                self.names[secret] = secret_references.unused(long, taken)

    def interpolated(self, text: Text) -> str:
        return secret_references.join(
            text, secret_references.double_dollars, lambda secret: f"${{{self.names[secret]}:?}}"
        )
