"""Adapters for code written for pyca/cryptography, whose own `Cipher` runs no outside algorithm.

from sazanka.pyca import CamelliaGCM, Cipher, algorithms, modes
"""

from . import algorithms, modes
from ._aead import (
    CamelliaCCM,
    CamelliaGCM,
    CamelliaOCB3,
    CamelliaSIV,
    ClefiaCCM,
    ClefiaGCM,
    ClefiaOCB3,
    ClefiaSIV,
)
from ._context import Cipher, CipherContext
from ._exceptions import (
    AlreadyFinalized,
    AlreadyUpdated,
    InvalidTag,
    NotYetFinalized,
    UnsupportedAlgorithm,
)

__all__ = [
    "AlreadyFinalized",
    "AlreadyUpdated",
    "CamelliaCCM",
    "CamelliaGCM",
    "CamelliaOCB3",
    "CamelliaSIV",
    "Cipher",
    "CipherContext",
    "ClefiaCCM",
    "ClefiaGCM",
    "ClefiaOCB3",
    "ClefiaSIV",
    "InvalidTag",
    "NotYetFinalized",
    "UnsupportedAlgorithm",
    "algorithms",
    "modes",
]
