"""Arrays as a compressed .npz file.

numpy's own writer is bound to zlib, which took longer than all the rest of an export; ISA-L is four times as fast.
"""

from __future__ import annotations

import io
import struct
from collections.abc import Mapping

import numpy as np
from isal import isal_zlib

from azul_records.games.classic.tabulation.arrays import Array

_ZIP_VERSION = 20
_DEFLATED = 8
_FIRST_OF_1980 = 0x21  # a fixed date, so that equal arrays give equal files


def npz_bytes(arrays: Mapping[str, Array]) -> bytes:
    """Returns a file that `numpy.load` reads. Each array must be under 4 GB."""
    body = io.BytesIO()
    directory = io.BytesIO()
    for name, array in arrays.items():
        file_name = f"{name}.npy".encode()
        checksum, size, packed = _deflated(array)
        facts = struct.pack(
            "<5H3L2H", _ZIP_VERSION, 0, _DEFLATED, 0, _FIRST_OF_1980, checksum, len(packed), size, len(file_name), 0
        )
        place = struct.pack("<3H2L", 0, 0, 0, 0, body.tell())
        directory.write(b"PK\x01\x02" + struct.pack("<H", _ZIP_VERSION) + facts + place + file_name)
        body.write(b"PK\x03\x04" + facts + file_name + packed)
    end = struct.pack("<4H2LH", 0, 0, len(arrays), len(arrays), directory.tell(), body.tell(), 0)
    return body.getvalue() + directory.getvalue() + b"PK\x05\x06" + end


def _deflated(array: Array) -> tuple[int, int, bytes]:
    """The checksum and size of the array's .npy file, and that file compressed."""
    array = np.asarray(array, order="C")
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, np.lib.format.header_data_from_array_1_0(array))
    data = array.reshape(-1).view(np.uint8).data
    compressor = isal_zlib.compressobj(1, wbits=-isal_zlib.MAX_WBITS)
    packed = compressor.compress(header.getvalue()) + compressor.compress(data) + compressor.flush()
    return isal_zlib.crc32(data, isal_zlib.crc32(header.getvalue())), header.tell() + len(data), packed
