# Builds demo.bin against the libraries of a LiteX build: make BUILD=../../build/sim

BUILD = ../../build/sim
include $(BUILD)/software/include/generated/variables.mak
include $(SOC_DIRECTORY)/software/common.mak

demo.bin: main.c dispatch.c dispatch.h link.ld
	$(CC) $(CFLAGS) -c main.c dispatch.c $(CPU_DIRECTORY)/crt0.S
	$(CC) $(LDFLAGS) -T link.ld -o demo.elf crt0.o main.o dispatch.o -Wl,--gc-sections \
		$(PACKAGES:%=-L$(BUILD)/software/%) -Wl,--start-group $(LIBS:lib%=-l%) -Wl,--end-group
	$(OBJCOPY) -O binary demo.elf $@

.PHONY: demo.bin
