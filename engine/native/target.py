"""What the compiler and the loader must agree on."""

import llvmlite.binding as llvm


def processor() -> tuple[str, str]:
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them everywhere; the name then implies them
        features = ""
    return llvm.get_host_cpu_name(), features


def target_machine() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name, features = processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    # The same relocation model as numba's own just-in-time compiler
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(name, features, opt=3, reloc=relocation, jit=True)
