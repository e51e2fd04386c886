"""The modes that `Cipher` takes. It takes pyca's own objects of these names too."""

from .._buffers import Buffer, frozen

__all__ = ["CBC", "CFB", "CFB8", "CTR", "ECB", "GCM", "OFB", "XTS"]


class ECB:
    name = "ECB"


class _WithIv:
    def __init__(self, initialization_vector: Buffer) -> None:
        self.initialization_vector = frozen(initialization_vector)


class CBC(_WithIv):
    name = "CBC"


class CFB(_WithIv):
    name = "CFB"


class CFB8(_WithIv):
    name = "CFB8"


class OFB(_WithIv):
    name = "OFB"


class CTR:
    name = "CTR"

    def __init__(self, nonce: Buffer) -> None:
        self.nonce = frozen(nonce)


class XTS:
    name = "XTS"

    def __init__(self, tweak: Buffer) -> None:
        self.tweak = frozen(tweak)
        if len(self.tweak) != 16:
            raise ValueError(f"the tweak has 16 bytes, not {len(self.tweak)}")


class GCM(_WithIv):
    name = "GCM"

    def __init__(
        self, initialization_vector: Buffer, tag: Buffer | None = None, min_tag_length: int = 16
    ) -> None:
        super().__init__(initialization_vector)
        if not 8 <= len(self.initialization_vector) <= 128:
            raise ValueError("GCM takes an IV of 8 to 128 bytes here")
        if min_tag_length < 4:
            raise ValueError("min_tag_length must be at least 4")
        self._min_tag_length = min_tag_length
        self.tag = None if tag is None else _checked_tag(tag, min_tag_length)


def _checked_tag(tag: Buffer, shortest: int) -> bytes:
    tag = frozen(tag)
    if not shortest <= len(tag) <= 16:
        raise ValueError(f"the tag must have {shortest} to 16 bytes, not {len(tag)}")
    return tag
