"""Keep the bulk replay as machine code that loads without numba, which would cost every worker most of a second."""

from __future__ import annotations

import ctypes
import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import llvmlite.binding as llvm
import numpy as np

from azul_records.core.errors import UsageError
from azul_records.core.locks import fork_safe_lock
from azul_records.games.classic.engine.cache import replay_file
from azul_records.games.classic.engine.layout import Array
from azul_records.games.classic.events import FIELDS, Events
from azul_records.sources.output import whole_file

_SYMBOL = "azul_replay_games"
_Entry = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * (4 + len(FIELDS)))
_DIGEST_BYTES = 32
_LOADING = fork_safe_lock()


def replay_games(data: Array, rows: Array, events: Events, counts: Array) -> None:
    """Run `replay.replay_games`. Nothing checks the arrays: they must be contiguous, with the types of `c_entry`."""
    arrays = data, rows, counts, *events
    lengths = np.array([len(array) for array in arrays], np.int64)
    with _LOADING:  # a second load would free the code that the first thread runs
        function = _loaded()[0]
    function(*(array.ctypes.data for array in (lengths, *arrays)))


@cache
def _loaded() -> tuple[Callable[..., None], object]:
    """The function, and what owns its memory."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    if (code := _kept()) is None:
        from azul_records.games.classic.engine.c_entry import from_addresses

        if (code := _standalone(from_addresses)) is None:
            return _Entry(from_addresses.address), from_addresses
        _keep(code)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return _Entry(engine.get_function_address(_SYMBOL)), engine


def _machine() -> Any:
    """Any processor of this architecture, since machines may share a home folder."""
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(reloc="static" if target.name.startswith("x86") else "default", jit=True)


def _standalone(compiled: Any) -> bytes | None:
    """An object file, or None where the code needs numba's runtime."""
    module = llvm.parse_assembly(compiled.inspect_llvm())
    machine = _machine()
    for function in module.functions:
        if function.name == compiled.native_name:
            function.name = _SYMBOL
        elif not function.is_declaration:
            function.linkage = "internal"
    # Seen as a whole the replay cannot raise, so optimizing drops the error path, which calls into numba.
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=1))
    builder.getModulePassManager().run(module, builder)
    parts = [*module.functions, *module.global_variables]
    if any(part.is_declaration and not part.name.startswith("llvm.") for part in parts):
        return None
    return machine.emit_object(module)  # type: ignore[no-any-return]


def _kept() -> bytes | None:
    with suppress(OSError):
        stored = replay_file().read_bytes()
        if hashlib.sha256(code := stored[_DIGEST_BYTES:]).digest() == stored[:_DIGEST_BYTES]:
            return code
    return None


def _keep(code: bytes) -> None:
    with suppress(OSError, UsageError), whole_file(replay_file()) as file:  # a cache that fails costs only time
        file.write(hashlib.sha256(code).digest() + code)
