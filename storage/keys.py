"""Ids, secret codes and their hashes."""

import base64
import hashlib
import secrets


def new_id() -> str:
    """80 random bits in 16 lower-case letters and digits: unguessable, and safe in any link."""
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()


def hashed(secret: str) -> str:
    # Secrets are long and random, so they need neither salt nor stretching.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
