"""The kernel as WebAssembly, for playing with no connection. `dara build-wasm` makes it."""
