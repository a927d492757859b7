# make && picmode run primes.elf
#
# It needs Debian's gcc-riscv64-unknown-elf and picolibc-riscv64-unknown-elf.

OUT = primes.elf
CC = riscv64-unknown-elf-gcc
# Version 2.2 of the ISA counts Zicsr and Zifencei as part of I, so that GCC picks its rv32im libraries.
CFLAGS = -march=rv32im -misa-spec=2.2 -mabi=ilp32 -O2 -Wall -Wextra --specs=picolibc.specs

$(OUT): start.S board.c primes.c link.ld
	$(CC) $(CFLAGS) -nostartfiles -T link.ld -o $@ $(filter-out %.ld,$^)
