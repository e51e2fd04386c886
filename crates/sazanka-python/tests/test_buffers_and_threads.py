import array
import ctypes
import mmap
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from sazanka import CMAC, Camellia, _native
from support import pattern

KEY = pattern(16)


def ctr(**options):
    return Camellia.new(KEY, Camellia.MODE_CTR, nonce=b"", **options)


def test_any_buffer_is_its_bytes():
    data = pattern(64)
    mapped = mmap.mmap(-1, 64)
    mapped.write(data)
    spread = bytearray(128)
    spread[::2] = data
    for buffer in (
        bytearray(data),
        array.array("I", data),
        (ctypes.c_uint64 * 8).from_buffer_copy(data),
        memoryview(data).cast("B", (8, 8)),
        memoryview(spread)[::2],
        mapped,
    ):
        assert ctr().encrypt(buffer) == ctr().encrypt(data)
    output = array.array("I", bytes(64))
    ctr().encrypt(data, output=output)
    assert output.tobytes() == ctr().encrypt(data)
    assert ctr().encrypt(array.array("I"), output=bytearray()) is None
    with pytest.raises(TypeError):
        ctr().encrypt(data, output=memoryview(spread)[::2])
    mapped.close()  # This fails if an export was never released.


@pytest.mark.parametrize(("source", "target"), [(0, 5), (5, 0), (5, 5)])
def test_input_and_output_may_overlap(source, target):
    view = memoryview(bytearray(pattern(3005)))
    expected = ctr().encrypt(view[source:][:3000])
    ctr().encrypt(view[source:][:3000], output=view[target:][:3000])
    assert view[target:][:3000] == expected


def test_python_makes_no_copy():
    buffer, cipher = bytearray(1 << 20), Camellia.new(KEY, Camellia.MODE_GCM)
    tracemalloc.start()
    cipher.update(buffer).encrypt_and_digest(memoryview(buffer), output=buffer)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1 << 16


def test_a_long_call_lends_the_buffer_and_releases_the_lock():
    """With switching off, this thread can see the export only if the call gave up the lock."""
    buffer, stream = bytearray(1 << 20), _native.Key("camellia", "ecb", KEY).start(True, b"")
    seen = threading.Event()

    def work():
        for _ in range(2000):
            if not seen.is_set():
                stream.transform(buffer, buffer)

    worker, interval = threading.Thread(target=work), sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker.start()
        with pytest.raises(BufferError):
            buffer.clear()
        with pytest.raises(RuntimeError):
            stream.transform(bytes(16))
    finally:
        seen.set()
        sys.setswitchinterval(interval)
        worker.join()


def test_threads_that_share_an_object_take_turns():
    piece = bytes(1 << 15)
    cipher, mac = ctr(), CMAC.new(KEY, ciphermod=Camellia)
    with ThreadPoolExecutor(4) as pool:
        pieces = list(pool.map(cipher.encrypt, [piece] * 32))
        list(pool.map(mac.update, [piece] * 8))
    alone = ctr()
    assert sorted(pieces) == sorted(alone.encrypt(piece) for _ in pieces)
    assert mac.digest() == CMAC.new(KEY, piece * 8, Camellia).digest()


def test_the_librarys_threads_change_nothing():
    assert ctr(threads=3).encrypt(bytes(1 << 20)) == ctr().encrypt(bytes(1 << 20))
