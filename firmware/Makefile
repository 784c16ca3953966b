# make          builds build/hub.hex
# make flash    writes it to a Nano or Uno; PORT=/dev/ttyUSB0 chooses among several
# make test     runs it in simavr against the real driver

SOURCES = hub.c clock.c panel.c serial.c
AVR_FLAGS = -mmcu=atmega328p -DF_CPU=16000000UL -std=gnu11 -Os -flto -Wall -Wextra -Werror
BUILD = build
CHIPS = 1a86_ Arduino FTDI_FT232R Silicon_Labs_CP2102
PORT = $(wildcard $(CHIPS:%=/dev/serial/by-id/usb-%*) /dev/cu.usbserial* /dev/cu.wchusbserial*)
AVRDUDE = avrdude -p atmega328p -c arduino -x attempts=2 -P $(PORT) -D -U flash:w:$(BUILD)/hub.hex:i

need = command -v $(1) >/dev/null || { echo "$(1) is missing: sudo apt install $(2)" >&2; exit 1; }

$(BUILD)/hub.hex: $(SOURCES) $(wildcard *.h) Makefile
	@$(call need,avr-gcc,gcc-avr avr-libc)
	@mkdir -p $(BUILD)
	avr-gcc $(AVR_FLAGS) -o $(BUILD)/hub.elf $(SOURCES)
	avr-objcopy -O ihex -R .eeprom $(BUILD)/hub.elf $@

$(BUILD)/simulator.so: simulator.c Makefile
	@mkdir -p $(BUILD)
	$(CC) -O2 -Wall -shared -fPIC -o $@ $< -lsimavr

# Nanos with the old bootloader listen at the slower speed.
flash: $(BUILD)/hub.hex
	@$(call need,avrdude,avrdude)
	@test $(words $(PORT)) = 1 || { echo "Plug in just the hub, or name it: make flash PORT=/dev/ttyUSB0 (found: $(or $(PORT),none))" >&2; exit 1; }
	$(AVRDUDE) -b 115200 || $(AVRDUDE) -b 57600

# CI=1 makes a missing toolchain a failure instead of a skip.
test: $(BUILD)/hub.hex
	$(MAKE) -C .. env
	cd .. && CI=1 .venv/bin/python -m pytest tests/firmware

clean:
	rm -rf $(BUILD)

.PHONY: flash test clean
