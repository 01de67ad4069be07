"""The kernel as WebAssembly, for offline play. `dara build-wasm` builds it.

The result is committed, so that users need no linker. Tests fail if it is stale, or if it plays
differently from the native kernel.
"""
