"""The files of deploy/, as a plan needs them."""

from pathlib import Path

import tomli_w

from gamed.ctl.deploy import DEPLOY
from gamed.ctl.setup.plan import USUAL_BACKUPS, USUAL_DATA, USUAL_HOST, Plan
from gamed.ctl.setup.units import fitted_unit

_SECRETS = ".env", "*.pem"  # Compose may have been run in a checkout.


def files_for(plan: Plan) -> dict[Path, bytes]:
    """By their paths in the folder. Those for containers name a container's paths, so they stay."""
    return {
        (name := source.relative_to(DEPLOY)): _fitted(name, source.read_bytes(), plan)
        for source in sorted(DEPLOY.rglob("*"))
        if source.is_file() and not any(map(source.match, _SECRETS))
    }


def _fitted(name: Path, content: bytes, plan: Plan) -> bytes:
    match str(name):
        case "gamed.service":
            return fitted_unit(content.decode(), plan, "").encode()
        case "gamed@.service":
            return fitted_unit(content.decode(), plan, "-%i").encode()
        case "gamed.toml":
            return _settings(content.decode(), plan).encode()
        case "nginx.conf" | "nginx-cluster.conf" if plan.host:
            return content.replace(USUAL_HOST.encode(), plan.host.encode())
    return content


def _settings(text: str, plan: Plan) -> str:
    changes = {f'data = "{USUAL_DATA}"\n': tomli_w.dumps({"data": str(plan.data)})}
    if plan.backups:
        table = {"backups": {"folder": str(plan.backups)}}
        changes[f'#[backups]\n#folder = "{USUAL_BACKUPS}"\n'] = tomli_w.dumps(table)
    if plan.host:
        changes["#trusted_proxies"] = "trusted_proxies"
    if plan.name:
        changes['#name = "Friday Games"\n'] = tomli_w.dumps({"name": plan.name})
    for example, own in changes.items():
        text = text.replace(example, own)
    return text
