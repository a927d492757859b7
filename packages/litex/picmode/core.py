"""The picmode core as a CPU of LiteX. Run LiteX in the folder above this one, with `--cpu-type picmode`."""

import json
from pathlib import Path
from typing import Any

from litex.soc.cores.cpu import CPU, CPU_GCC_TRIPLE_RISCV32
from litex.soc.interconnect import wishbone
from litex.soc.interconnect.csr import CSRStatus, CSRStorage
from migen import ClockSignal, Instance, ResetSignal, Signal

FOLDER = Path(__file__).resolve().parent
# What the Verilog was written with.
CORE = json.loads((FOLDER / "core.json").read_text(encoding="utf-8"))
REMEDY = "edit picmode/config.toml, and run `picmode verilog --package litex --config picmode/config.toml --out .`"


def is_cached(address: int) -> bool:
    return any(0 <= address - region["base"] < region["bytes"] for region in CORE["memories"])


class Picmode(CPU):
    category = "softcore"
    family = "riscv"
    name = "picmode"
    human_name = "picmode"
    variants = ("standard",)
    data_width = 32
    endianness = "little"
    gcc_triple = CPU_GCC_TRIPLE_RISCV32
    # Version 2.0 of I includes the CSR instructions and fence.i.
    gcc_flags = "-march=rv32i2p0_m -mabi=ilp32 -D__picmode__ "
    linker_output_format = "elf32-littleriscv"
    nop = "nop"

    def __init__(self, platform: Any, variant: str = "standard") -> None:
        self.variant = variant
        self.io_regions = {0x8000_0000: 0x8000_0000}
        self.mem_map = {"rom": 0, "sram": 0x1000_0000, "main_ram": 0x4000_0000, "csr": 0xF000_0000}
        self.reset = Signal()
        self.bus = bus = wishbone.Interface(data_width=32, address_width=32, addressing="byte")
        self.periph_buses = [bus]
        self.memory_buses: list[Any] = []

        # LiteX wants 32 lines and a mask. The core has one line, so the mask is a register on the bus.
        self.interrupt = Signal(32)
        self.irq_mask = CSRStorage(32, name="irq_mask", description="The lines that may interrupt the core.")
        self.irq_pending = CSRStatus(32, name="irq_pending", description="The level of each line.")
        requested = Signal()
        self.comb += self.irq_pending.status.eq(self.interrupt)
        self.sync += requested.eq((self.interrupt & self.irq_mask.storage) != 0)

        # The core needs two cycles of reset, and LiteX may give one.
        resetting, was_resetting = Signal(), Signal(reset_less=True)
        self.comb += resetting.eq(ResetSignal("sys") | self.reset)
        self.sync += was_resetting.eq(resetting)

        self.specials += Instance(
            CORE["top"],
            i_clock=ClockSignal("sys"),
            i_reset=resetting | was_resetting,
            i_timer_interrupt=0,
            i_external_interrupt=requested,
            o_wb_cyc=bus.cyc,
            o_wb_stb=bus.stb,
            o_wb_we=bus.we,
            o_wb_adr=bus.adr,
            o_wb_sel=bus.sel,
            o_wb_dat_w=bus.dat_w,
            o_wb_cti=bus.cti,
            o_wb_bte=bus.bte,
            i_wb_ack=bus.ack,
            i_wb_err=bus.err,
            i_wb_dat_r=bus.dat_r,
            i_halt=0,
            i_debug_evict=0,
            i_debug_jump=0,
            i_debug_address=0,
        )
        platform.add_source(str(FOLDER / f"{CORE['top']}.v"))

    def set_reset_address(self, reset_address: int) -> None:
        if reset_address != CORE["reset_address"]:
            problem = f"the SoC starts at {reset_address:#x}, and the core at {CORE['reset_address']:#x}"
            raise ValueError(f"{problem}; to change its reset_address, {REMEDY}")
        self.reset_address = reset_address

    def add_soc_components(self, soc: Any) -> None:
        self._regions = soc.bus.regions

    def do_finalize(self) -> None:
        """A device in a cached region would seem to work, and lose stores."""
        for name, region in self._regions.items():
            if any(is_cached(end) != region.cached for end in (region.origin, region.origin + region.size - 1)):
                problem = f"the core and the SoC disagree on whether {name} at {region.origin:#x} is cached"
                raise ValueError(f"{problem}; move it, or to change the core's regions, {REMEDY}")
