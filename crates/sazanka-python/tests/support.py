"""Running the same calls on two implementations."""

import random

STANDARD = (ValueError, TypeError, OverflowError, AttributeError)


def pattern(length, seed=0):
    return random.Random(f"{length} {seed}").randbytes(length)


def outcome(call, *args, **keywords):
    """What a call returns, or the standard and pyca exception classes that would catch it."""
    try:
        return call(*args, **keywords)
    except Exception as error:
        return Raised(
            kind.__name__
            for kind in type(error).__mro__
            if kind in STANDARD or kind.__module__ == "cryptography.exceptions"
        )


class Raised(frozenset):
    pass
