# make && picmode run primes.elf
# make PROGRAM=sum && seq 10 | picmode run sum.elf 100
#
# It needs Debian's gcc-riscv64-unknown-elf and picolibc-riscv64-unknown-elf.

PROGRAM = primes
OUT = $(PROGRAM).elf
CC = riscv64-unknown-elf-gcc
# Version 2.2 of the ISA counts Zicsr and Zifencei as part of I, so that GCC picks its rv32im libraries.
CFLAGS = -march=rv32im -misa-spec=2.2 -mabi=ilp32 -O2 -g -Wall -Wextra --specs=picolibc.specs

$(OUT): start.S board.c $(PROGRAM).c link.ld
	$(CC) $(CFLAGS) -nostartfiles -T link.ld -o $@ $(filter-out %.ld,$^)
