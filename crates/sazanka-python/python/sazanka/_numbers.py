"""The mode numbers that every block cipher's module offers."""

from typing import Final as _Final

# PEP 272's and PyCryptodome's.
MODE_ECB: _Final = 1
MODE_CBC: _Final = 2
MODE_CFB: _Final = 3
MODE_OFB: _Final = 5
MODE_CTR: _Final = 6
MODE_OPENPGP: _Final = 7
MODE_CCM: _Final = 8
MODE_EAX: _Final = 9
MODE_SIV: _Final = 10
MODE_GCM: _Final = 11
MODE_OCB: _Final = 12
MODE_KW: _Final = 13
MODE_KWP: _Final = 14
MODE_XTS: _Final = 16

# Ours, far from any number that PyCryptodome may add.
MODE_CBC_CS1: _Final = 101
MODE_CBC_CS2: _Final = 102
MODE_CBC_CS3: _Final = 103
MODE_OFB8: _Final = 104
