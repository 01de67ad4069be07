"""The kernel as WebAssembly, for offline play. `dara build-wasm` builds it."""
