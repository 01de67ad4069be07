"""Compiles a kernel module to one file of machine code. This runs in a child process.

Numba translates each function. LLVM then optimises them as one program, which strips Numba's
calling convention and leaves code that needs neither Numba nor Python to run.
"""

import importlib
import sys
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from engine.search.native import host_machine, write_library


def _without_runtime(program: Any) -> None:
    """Replace Numba's and Python's runtime functions with traps.

    They would only be called to report an exception, and kernel code never raises one.
    """
    traps = [
        f'define void @"{function.name}"() {{ call void @llvm.trap() unreachable }}'
        for function in program.functions
        if function.is_declaration and function.name.startswith(("numba_", "Py"))
    ]
    program.link_in(llvm.parse_assembly("\n".join(["declare void @llvm.trap()", *traps])))


def linked(name: str, machine: Any) -> Any:
    """Link a module's exported functions into one LLVM module for `machine`."""
    module = importlib.import_module(name)
    exports = {key: value for key, value in vars(module).items() if hasattr(value, "native_name")}
    program = llvm.parse_assembly("")
    program.triple, program.data_layout = machine.triple, str(machine.target_data)
    for export, function in exports.items():
        part = llvm.parse_assembly(function.inspect_llvm())
        part.triple, part.data_layout = program.triple, program.data_layout
        part.get_function(function.native_name).name = f"dara_{export}"
        program.link_in(part)
    _without_runtime(program)
    return program


def optimised(program: Any, machine: Any) -> bytes:
    for symbol in (*program.functions, *program.global_variables):
        if not symbol.is_declaration and not symbol.name.startswith(("dara_", "llvm.")):
            symbol.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(program, passes)
    return bytes(machine.emit_object(program))


def compile_module(name: str) -> bytes:
    machine = host_machine()
    return optimised(linked(name, machine), machine)


if __name__ == "__main__":
    write_library(Path(sys.argv[2]), compile_module(sys.argv[1]))
