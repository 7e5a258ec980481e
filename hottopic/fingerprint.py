"""Telling whether work was done before with the same inputs."""

import json
from hashlib import sha256


def fingerprint(*inputs: object) -> str:
    return sha256(json.dumps(inputs, default=str, sort_keys=True).encode()).hexdigest()[:32]
