"""The owner's PIN, as the settings keep it. Hashing takes a while, so it is for a worker."""

import hashlib
import hmac
import secrets

KIND, ROUNDS = "pbkdf2_sha256", 100_000


def hashed(pin: str) -> str:
    return _hash(pin, secrets.token_hex(16))


def opens(pin: str, kept: str) -> bool:
    salt = kept.split("$")[-2] if "$" in kept else ""
    return hmac.compare_digest(_hash(pin, salt).encode(), kept.encode())


def _hash(pin: str, salt: str) -> str:
    digest = hashlib.pbkdf2_hmac("sha256", pin.encode(), salt.encode(), ROUNDS)
    return f"{KIND}${ROUNDS}${salt}${digest.hex()}"
