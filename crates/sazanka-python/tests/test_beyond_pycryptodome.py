"""The ciphers and modes that PyCryptodome lacks, against specifications and definitions."""

import copy
import pickle

import pytest
import sazanka
from Crypto.Cipher import AES
from sazanka import BKSQ, Camellia, Clefia, MultiS01, Panama, Rijndael, Square, hashes, weak
from support import pattern

KEY, IV = pattern(16, "key"), pattern(16, "iv")


def xor(left, right):
    return bytes(a ^ b for a, b in zip(left, right, strict=True))


@pytest.mark.parametrize(
    ("module", "key", "plaintext", "ciphertext"),
    [
        (Camellia, "0123456789abcdeffedcba9876543210", None, "67673138549669730857065648eabe43"),
        (
            Clefia,
            "ffeeddccbbaa99887766554433221100",
            "000102030405060708090a0b0c0d0e0f",
            "de2bf2fd9b74aacdf1298555459494fd",
        ),
    ],
)
def test_the_rfcs_examples(module, key, plaintext, ciphertext):
    cipher = module.new(bytes.fromhex(key), module.MODE_ECB)
    assert cipher.encrypt(bytes.fromhex(plaintext or key)).hex() == ciphertext


@pytest.mark.parametrize("length", [16, 17, 31, 32, 50])
def test_stealing_rearranges_cbc(length):
    data, tail = pattern(length), (length - 1) % 16 + 1
    cbc = AES.new(KEY, AES.MODE_CBC, IV).encrypt(data + bytes(-length % 16))
    head, short, last = cbc[:-32], cbc[-32:-16][:tail], cbc[-16:]
    cs1, cs3 = head + short + last, head + last + short
    for mode, expected in (
        (Rijndael.MODE_CBC_CS1, cs1),
        (Rijndael.MODE_CBC_CS2, cs1 if tail == 16 else cs3),
        (Rijndael.MODE_CBC_CS3, cs3),
    ):
        cipher, buffer = Rijndael.new(KEY, mode, IV), bytearray(expected)
        with pytest.raises(ValueError):
            cipher.encrypt(b"too short")
        assert cipher.encrypt(data) == expected
        with pytest.raises(TypeError):
            cipher.encrypt(data)
        Rijndael.new(KEY, mode, IV).decrypt(buffer, output=buffer)
        assert buffer == data


def test_ofb8_and_cfb1_follow_their_definitions():
    block = AES.new(KEY, AES.MODE_ECB).encrypt
    register = IV
    for _ in range(16):
        register = register[1:] + block(register)[:1]
    assert Rijndael.new(KEY, Rijndael.MODE_OFB8, IV).encrypt(bytes(16)) == register
    register = IV
    for _ in range(128):
        register = ((int.from_bytes(register) << 1 | block(register)[0] >> 7) % 2**128).to_bytes(16)
    assert Rijndael.new(KEY, Rijndael.MODE_CFB, IV, segment_size=1).encrypt(bytes(16)) == register


def test_xts_sectors_count_up():
    key, data = pattern(32), pattern(1024)
    cipher = Rijndael.new(key, Rijndael.MODE_XTS, tweak=(5).to_bytes(16, "little"), sector_size=512)
    with pytest.raises(ValueError, match="multiple of 512"):
        cipher.encrypt(data[:500])
    assert cipher.encrypt(data) == b"".join(
        AES.new(key, AES.MODE_XTS, tweak=(5 + n).to_bytes(16, "little")).encrypt(sector)
        for n, sector in enumerate((data[:512], data[512:]))
    )


def test_other_block_sizes():
    cipher = Rijndael.new(KEY, Rijndael.MODE_CBC, block_size=28)
    assert cipher.block_size == len(cipher.iv) == 28
    with pytest.raises(ValueError, match="128-bit blocks only"):
        Rijndael.new(KEY, Rijndael.MODE_GCM, block_size=32)
    for module, size in ((Rijndael, 256), (Square, 32)):
        with pytest.raises(ValueError, match="counts bytes"):
            module.new(KEY, module.MODE_ECB, block_size=size)
    with pytest.raises(TypeError, match="give a nonce"):
        BKSQ.new(KEY[:12], BKSQ.MODE_CTR)


def test_panama_takes_any_split():
    key, data = pattern(32), pattern(100)
    cipher = Panama.new(key)
    ciphertext = cipher.encrypt(data[:7]) + cipher.encrypt(data[7:])
    assert ciphertext == sazanka.mcrypt_encrypt("panama", key, data, "stream", cipher.nonce)
    assert Panama.new(key, cipher.nonce, byteorder="big").decrypt(ciphertext) != data
    with pytest.raises(ValueError):
        Panama.new(key, IV)


@pytest.mark.parametrize("length", [0, 1, 8, 1001])
def test_multi_s01_checks_everything(length):
    key, data = pattern(32), pattern(length)
    sender = MultiS01.new(key, redundancy=b"12345678")
    ciphertext = sender.encrypt(data)
    assert len(ciphertext) == length // 8 * 8 + 24
    with pytest.raises(TypeError):
        sender.encrypt(data)
    assert MultiS01.new(key, sender.nonce, redundancy=b"12345678").decrypt(ciphertext) == data
    for wrong in (b"", ciphertext[1:], ciphertext[8:], ciphertext[::-1]):
        with pytest.raises(ValueError):
            MultiS01.new(key, sender.nonce, redundancy=b"12345678").decrypt(wrong)
    with pytest.raises(sazanka.AuthenticationError):
        MultiS01.new(key, sender.nonce).decrypt(ciphertext)
    zeros = MultiS01.new(key, key, padding="zero").encrypt(data)
    assert MultiS01.new(key, key, padding="none").decrypt(zeros) == data + bytes(-length % 8)


def test_hashes_follow_their_definitions():
    padded = b"abc\x80" + bytes(20) + (24).to_bytes(8)
    options = {"ciphermod": Rijndael, "block_size": 32}

    def block(key, text):
        return Rijndael.new(key, Rijndael.MODE_ECB, block_size=32).encrypt(text)

    assert hashes.davies_meyer(b"abc", **options).digest() == block(padded, bytes(32))
    running = hashes.mmo(b"a", **options)
    fork = running.copy()
    running.update(b"bc")
    assert running.digest() == xor(block(bytes(32), padded), padded)
    assert fork.hexdigest() == weak.mmo(b"a", **options).hexdigest()
    with pytest.raises(ValueError, match="sazanka.weak"):
        hashes.mmo(ciphermod=Camellia)


def test_cipher_objects_cannot_be_duplicated():
    for duplicate in (copy.copy, copy.deepcopy, pickle.dumps):
        with pytest.raises(TypeError):
            duplicate(Camellia.new(KEY, Camellia.MODE_CTR))
