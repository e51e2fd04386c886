"""The adapters, against the packages that they stand in for."""

import random
import subprocess
import sys

import py3rijndael
import pytest
from Crypto.Cipher import AES
from cryptography.hazmat.decrepit.ciphers import algorithms as old_algorithms
from cryptography.hazmat.decrepit.ciphers import modes as old_modes
from cryptography.hazmat.primitives import ciphers
from cryptography.hazmat.primitives.ciphers import aead
from sazanka import Camellia, Clefia, pyca
from sazanka import py3rijndael as adapter
from support import Raised, outcome, pattern

KEY, IV = pattern(32, "key"), pattern(16, "iv")


def their_mode(name):
    return getattr(old_modes, name, None) or getattr(ciphers.modes, name)


def contexts(name, direction, *args):
    theirs = ciphers.Cipher(ciphers.algorithms.AES(KEY), their_mode(name)(*args))
    ours = pyca.Cipher(pyca.algorithms.Rijndael(KEY), getattr(pyca.modes, name)(*args))
    return getattr(theirs, direction)(), getattr(ours, direction)()


@pytest.mark.parametrize("name", ["ECB", "CBC", "CFB", "CFB8", "OFB", "CTR", "GCM"])
@pytest.mark.parametrize("direction", ["encryptor", "decryptor"])
def test_contexts_match_in_any_order(name, direction):
    def into(context, data):
        buffer = bytearray(len(data) + 15)
        return buffer[: context.update_into(data, buffer)]

    steps = [lambda c, data: c.update(data), into] * 2 + [lambda c, _: c.finalize()]
    if name == "GCM":
        steps += [lambda c, data: c.authenticate_additional_data(data), lambda c, _: c.tag]
    else:
        steps += [lambda c, _: c.reset_nonce(KEY[:16])]
    args = () if name == "ECB" else (IV, IV) if (name, direction) == ("GCM", "decryptor") else (IV,)
    chance = random.Random(name)
    for _ in range(100):
        theirs, ours = contexts(name, direction, *args)
        for step in chance.choices(steps, k=5):
            data = pattern(chance.choice((1, 15, 16, 17, 64)))
            result = outcome(step, theirs, data)
            assert outcome(step, ours, data) == result
            if step is steps[4] and isinstance(result, Raised):
                break  # What follows a failed finalize() is not documented.


def test_gcm_tags_match():
    sender = contexts("GCM", "encryptor", IV)[0]
    ciphertext = sender.update(b"winter") + sender.finalize()
    for shortest, length in ((16, 16), (16, 12), (4, 5), (4, 3)):
        results = []
        for context in contexts("GCM", "decryptor", IV, None, shortest):
            assert context.update(ciphertext) == b"winter"
            results.append(outcome(context.finalize_with_tag, sender.tag[:length]))
        assert results == [b"" if length >= shortest else {"ValueError"}] * 2


def test_xts_matches():
    theirs, ours = contexts("XTS", "encryptor", IV)
    assert ours.update(pattern(37)) == theirs.update(pattern(37))
    assert outcome(ours.update, pattern(16)) == {"ValueError"}
    assert ours.finalize() == theirs.finalize()


@pytest.mark.parametrize("name", ["CBC", "CFB", "OFB"])
def test_camellia_matches_with_pycas_own_mode_objects(name):
    mode = their_mode(name)(IV)
    theirs = ciphers.Cipher(old_algorithms.Camellia(KEY), mode).encryptor()
    ours = pyca.Cipher(pyca.algorithms.Camellia(KEY), mode).encryptor()
    assert ours.update(pattern(64)) == theirs.update(pattern(64))
    with pytest.raises(ValueError):
        pyca.Cipher(pyca.algorithms.Camellia(KEY), their_mode(name)(IV[1:]))


@pytest.mark.parametrize("name", ["GCM", "CCM", "OCB3", "SIV"])
def test_one_call_classes_match(name):
    with_aes = type("Aes", (getattr(pyca, f"Camellia{name}"),), {"_cipher": "aes"})
    classes = getattr(aead, f"AES{name}"), with_aes
    for wrong in (KEY[1:], "k" * 32, None):
        assert outcome(classes[0], wrong) == outcome(classes[1], wrong)
    assert [outcome(c.generate_key, 100) for c in classes] == [{"ValueError"}] * 2
    assert len(with_aes.generate_key(256)) == 32
    theirs, ours = (c(KEY) for c in classes)
    nonces = [()] if name == "SIV" else [(pattern(n),) for n in (0, 6, 7, 8, 12, 13, 15, 16, 129)]
    aads = [None, [], [b"a", b"b"], "text"] if name == "SIV" else [None, b"", b"header", "text"]
    for nonce in nonces:
        for aad in aads if not nonce or len(nonce[0]) == 12 else aads[:3]:
            sealed = outcome(theirs.encrypt, *nonce, pattern(40), aad)
            assert outcome(ours.encrypt, *nonce, pattern(40), aad) == sealed
            if isinstance(sealed, Raised):
                continue
            assert ours.decrypt(*nonce, sealed, aad) == pattern(40)
            for wrong in (sealed[:5], sealed[:-1], sealed[::-1]):
                assert outcome(ours.decrypt, *nonce, wrong, aad) == {"InvalidTag"}


@pytest.mark.parametrize("module", [Camellia, Clefia])
@pytest.mark.parametrize("name", ["GCM", "CCM", "OCB3"])
def test_one_call_classes_use_their_cipher(module, name):
    cipher = getattr(pyca, module.__name__.split(".")[1] + name)(KEY)
    number = getattr(AES, f"MODE_{name[:3]}")
    expected = b"".join(module.new(KEY, number, IV[:12]).encrypt_and_digest(b"winter"))
    buffer = bytearray(b"winter" + bytes(16))
    assert cipher.encrypt_into(IV[:12], memoryview(buffer)[:6], None, buffer) == 22
    assert buffer == expected
    assert cipher.decrypt_into(IV[:12], buffer, None, memoryview(buffer)[:6]) == 6
    assert buffer[:6] == b"winter"
    assert outcome(cipher.encrypt_into, IV[:12], b"", None, buffer) == {"ValueError"}


def test_the_pyca_adapter_needs_no_pyca():
    program = """
import sys
sys.modules["cryptography"] = None
from sazanka import pyca
try:
    pyca.CamelliaGCM(bytes(16)).decrypt(bytes(12), bytes(16), None)
except pyca.InvalidTag as error:
    print(type(error).__module__)
"""
    assert subprocess.check_output([sys.executable, "-c", program]).startswith(b"sazanka")


@pytest.mark.parametrize("block", [16, 24, 32])
@pytest.mark.parametrize("padding", ["ZeroPadding", "Pkcs7Padding"])
def test_py3rijndael_matches(block, padding):
    packages = py3rijndael, adapter
    theirs, ours = (
        p.RijndaelCbc(KEY[:24], KEY, getattr(p, padding)(block), block) for p in packages
    )
    for data in (b"", b"a", pattern(block), b"a" + bytes(2 * block - 1), pattern(100)):
        ciphertext = theirs.encrypt(data)
        assert ours.encrypt(data) == ciphertext
        assert ours.decrypt(ciphertext) == theirs.decrypt(ciphertext)
    theirs, ours = (p.Rijndael(KEY, block_size=block) for p in packages)
    for data in (pattern(block), b"", pattern(2 * block)):
        assert outcome(ours.encrypt, data) == outcome(theirs.encrypt, data)
        assert outcome(ours.decrypt, data) == outcome(theirs.decrypt, data)
    for args in ((KEY[:20], block), (KEY, 20)):
        assert [outcome(p.Rijndael, *args) for p in packages] == [{"ValueError"}] * 2


def test_py3rijndael_reads_sloppy_pkcs7():
    assert adapter.Pkcs7Padding(16).decode(b"thirteen byte??\x03") == b"thirteen byte"
