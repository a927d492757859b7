"""Runs a program on the core under Icarus, with its memory and devices in Python: `python test_core.py`."""

import json
import sys
from pathlib import Path
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

FOLDER = Path(__file__).resolve().parent
CORE = json.loads((FOLDER / "core.json").read_text(encoding="utf-8"))
EXIT, CONSOLE = 0xFFFF_F804, 0xFFFF_F808


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def the_program_sends_and_ends_well(core: Any) -> None:
    words = (FOLDER / "program.hex").read_text(encoding="ascii").split()
    memory = {CORE["program_base"] + 4 * index: int(word, 16) for index, word in enumerate(words)}
    for port in ("timer_interrupt", "external_interrupt", "halt", "debug_evict", "debug_jump", "debug_address"):
        core[port].value = 0
    core.wb_ack.value, core.wb_err.value, core.wb_dat_r.value, core.reset.value = 0, 0, 0, 1
    Clock(core.clock, 10, "ns").start(start_high=False)
    await ClockCycles(core.clock, 3)
    core.reset.value = 0

    printed, sends = bytearray(), 0
    while EXIT not in memory:
        # The outputs have settled by now, and this slave answers within the cycle.
        await FallingEdge(core.clock)
        sends += bool(core.rvfi_valid.value and core.pic_sent.value)
        core.wb_ack.value = core.wb_cyc.value
        if core.wb_cyc.value:
            address = int(core.wb_adr.value)
            core.wb_dat_r.value = memory.get(address, 0)
            if core.wb_we.value and address == CONSOLE:
                printed.append(int(core.wb_dat_w.value) & 0xFF)
            elif core.wb_we.value:
                memory[address] = int(core.wb_dat_w.value)
    assert (memory[EXIT], bytes(printed), sends) == (0, b"ok\n", 20 if CORE["xpic"] else 0)


if __name__ == "__main__":
    runner = get_runner("icarus")
    runner.build(sources=[FOLDER / f"{CORE['top']}.v"], hdl_toplevel=CORE["top"], timescale=("1ns", "1ps"))
    tests, failures = get_results(runner.test(test_module=Path(__file__).stem, hdl_toplevel=CORE["top"]))
    sys.exit(tests == 0 or failures != 0)
