"""One way to compile a Triton kernel, with its launches."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property

import triton
from launches import Buffer, seeded, typed
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

TYPES = {"f16": "fp16", "f32": "fp32", "f64": "fp64", "fp8": "fp8e4nv", "bf8": "fp8e5", "fp8_fnuz": "fp8e4b8",
         "bool": "u1"}
# The kind of finding in what Triton 3.6 makes of a right kernel. docs/evaluators/kernel-suites.md has the causes.
MISCOMPILED = {
    "attention_causal": {"gfx1250": "hazard"},
    "claim_slots": {"gfx1201": "global-race", "gfx1250": "global-race"},
    "extremes_i64": {"gfx942": "wrong-result", "gfx950": "wrong-result"},
    "matmul_fp8": {"gfx950": "hazard"},
    "matmul_pingpong": {"gfx942": "lds-race"},
    "mxfp4_matmul": {"gfx1250": "hazard"},
}
ALL = []


@dataclass
class Case:
    name: str
    kernel: object
    make_launches: object
    settings: dict  # The kernel's constants in capitals, and the compiler's options.
    only_for: tuple  # Targets. If it is empty, all of them.
    not_for: tuple
    small_tensors: bool  # Triton then uses buffer instructions.
    variants = ("",)
    suffix = ".hsaco"

    @cached_property
    def launches(self):
        return {self.kernel.__name__: list(self.make_launches(seeded(self.name)))}

    def source(self):
        """Specialised as Triton's launcher would for these launches."""
        launches = self.launches[self.kernel.__name__]
        constants = {key: value for key, value in self.settings.items() if key.isupper()}
        signature, attributes = {}, {}
        for i, args in enumerate(zip(*(map(typed, launch.args) for launch in launches))):
            is_buffer = isinstance(args[0], Buffer)
            signature[self.kernel.arg_names[i]] = "*" * is_buffer + TYPES.get(args[0].type, args[0].type)
            if is_buffer or all(isinstance(arg.value, int) and arg.value % 16 == 0 for arg in args):
                attributes[i,] = [["tt.divisibility", 16]]
            if is_buffer and self.small_tensors:
                attributes[i,].append(["tt.pointer_range", 32])
        return ASTSource(self.kernel, signature | dict.fromkeys(constants, "constexpr"), constants, attributes)

    def key(self, variant):
        return hashlib.sha256(f"{triton.__version__} {self.source().hash()} {self.settings}".encode()).hexdigest()

    def compile(self, target, variant, path):
        options = {key: value for key, value in self.settings.items() if not key.isupper()}
        gpu = GPUTarget("hip", target, 64 if target.startswith("gfx9") else 32)
        compiled = triton.compile(self.source(), target=gpu, options=options)
        path.write_bytes(compiled.asm["hsaco"])
        path.with_suffix(".amdgcn").write_text(compiled.asm["amdgcn"])
        path.with_suffix(".json").write_text(json.dumps(compiled.metadata._asdict(), default=vars))

    def suits(self, target, variant):
        return target in (self.only_for or [target]) and target not in self.not_for

    def fault_in(self, kernel, target, variant):
        return MISCOMPILED.get(self.name, {}).get(target)


def case(kernel, name="", *, given=(), only_for=(), not_for=(), small_tensors=True, **settings):
    """Decorates a generator of launches, which gets a random generator and what is `given`."""

    def register(make_launches):
        ALL.append(Case(name or kernel.__name__, kernel, lambda rng: make_launches(rng, *given), settings, only_for,
                        not_for, small_tensors))
        return make_launches

    return register


def cases():
    return sorted(ALL, key=lambda each: each.name)
