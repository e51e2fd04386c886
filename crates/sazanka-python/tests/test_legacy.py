"""The mcrypt and .NET functions, against what libmcrypt and Mono wrote."""

import base64
import json
from pathlib import Path

import pytest
from sazanka import dotnet, mcrypt_decrypt, mcrypt_encrypt

RECORDS = Path(__file__).parents[2] / "sazanka-cli/tests/legacy/records"
HEX = ("key", "iv", "plaintext", "ciphertext", "decrypted", "password", "salt", "file")


def load(*names, kinds=(None,)):
    records = [
        {name: bytes.fromhex(v) if name in HEX and v is not None else v for name, v in r.items()}
        for file in names
        for r in json.loads((RECORDS / f"{file}.json").read_text())
        if r.get("kind") in kinds
    ]
    assert records
    return records


def test_mcrypt():
    for r in load("libmcrypt"):
        name, key, plaintext, rest = r["algorithm"], r["key"], r["plaintext"], (r["mode"], r["iv"])
        if "error" in r:
            with pytest.raises(ValueError, match="1 to 32 bytes"):
                mcrypt_encrypt(name, key, plaintext, *rest)
            continue
        assert mcrypt_encrypt(name, key, plaintext, *rest) == r["ciphertext"]
        padded = plaintext.ljust(len(r["ciphertext"]), b"\0")
        assert mcrypt_decrypt(name, key, r["ciphertext"], *rest) == padded


def test_mcrypt_as_php_programs_call_it():
    stored = mcrypt_encrypt("MCRYPT_RIJNDAEL_256", "winter", "hello", "MCRYPT_MODE_ECB")
    assert stored.hex().startswith("fb2984ad") and stored.hex().endswith("7b68b6")
    assert mcrypt_decrypt("rijndael-256", b"winter", stored, "ecb", trim_zeros=True) == b"hello"
    stored = mcrypt_encrypt("rijndael-256", "winter", "hello", "cfb", "prefix")
    assert mcrypt_decrypt("rijndael-256", "winter", stored[32:], "cfb", stored[:32]) == b"hello"
    for args in (("des", "k", b"", "ecb"), ("rijndael-256", "k", b"odd", "ecb")):
        with pytest.raises(ValueError):
            mcrypt_decrypt(*args)


def test_rijndael_managed():
    for r in load("dotnet-mono", kinds=("cipher", "unpad")):
        names = ("key", "iv", "block_bits", "mode", "padding", "feedback_bits")
        settings = {name: r[name] for name in names if name in r}
        if "error" in r:
            with pytest.raises(ValueError):
                if r["kind"] == "cipher":
                    dotnet.encrypt(r["plaintext"], **settings)
                else:
                    dotnet.decrypt(r["ciphertext"], **settings)
            continue
        assert dotnet.decrypt(r["ciphertext"], **settings) == r.get("decrypted", r["plaintext"])
        if r["kind"] == "cipher" and r["padding"] != "iso10126":
            assert dotnet.encrypt(r["plaintext"], **settings) == r["ciphertext"]


def test_derivations():
    functions = {
        "Rfc2898DeriveBytes": dotnet.rfc2898_derive_bytes,
        "PasswordDeriveBytes": dotnet.password_derive_bytes,
    }
    for r in load("dotnet-mono", "dotnet-derive", kinds=functions):
        outputs = [bytes.fromhex(output) for output in r["outputs"]]
        settings = {"digest": r["digest"], "iterations": r["iterations"]}
        derive = functions[r["kind"]]
        assert derive(r["password"], r["salt"], *map(len, outputs), **settings) == outputs
    for derive in functions.values():
        for length, iterations in ((-1, 1), (1 << 60, 1), (16, 0), (16, 1 << 40)):
            with pytest.raises(ValueError):
                derive("password", b"saltsalt", length, iterations=iterations)


def test_strings():
    for r in load("dotnet-mono", kinds=("salt-iv-envelope",)):
        saved = base64.encodebytes(r["file"]).decode().replace("\n", "\r\n")
        assert dotnet.decrypt_string("\ufeff" + saved, r["password"]) == r["plaintext"].decode()
        with pytest.raises(ValueError):
            dotnet.decrypt_string(saved, "another password")
    stored = dotnet.encrypt_string("山茶花", "garden gate", block_bits=128)
    assert len(base64.b64decode(stored)) == 48
    assert dotnet.decrypt_string(stored, "garden gate", block_bits=128) == "山茶花"
    with pytest.raises(ValueError, match="not base64"):
        dotnet.decrypt_string("?", "garden gate")
