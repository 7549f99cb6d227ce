# Tests, lint and benchmarks. The top Makefile includes this; docs/testing.md describes the targets.

.PHONY: test test-vm test-package test-arm test-fresh run-vm soak fuzz lint bench gpu-cost

python = BUILD=$(BUILD) PYTHONPATH=tests PYTHONDONTWRITEBYTECODE=1 $(PYTHON)
# Making a Debian root takes root, and so does serving one to the guest with its owners intact.
as_root = $(if $(filter 0,$(shell id -u)),,sudo) env ACCEL=$(ACCEL)
in_vm = $(as_root) $(1) sh -c 'tests/rig/vm "$$(tests/rig/guest)" "$$@"' vm
sanitize := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

$(BUILD)/unit: $(call objects,tests/unit/*.c tests/fuzz/targets.c) $(BUILD)/libkmslight.a
	$(call link,$(KIOSK_LIBRARIES))

$(BUILD)/short-memory: $(call objects,tests/drivers/short_memory.c) $(BUILD)/libkmslight.a
	$(call link,$(KIOSK_LIBRARIES))

$(BUILD)/fuzzer: $(call objects,tests/fuzz/*.c) $(BUILD)/libkmslight.a
	$(call link,$(KIOSK_LIBRARIES)) -fsanitize=fuzzer

$(BUILD)/%.so: tests/%.c
	$(CC) $(source_flags) $(CFLAGS) -shared -fPIC -o $@ $< $(shell $(PKG_CONFIG) --libs glesv2) -Wl,--as-needed $(shell $(PKG_CONFIG) --libs glib-2.0)

meter_sources = $(patsubst %,tests/meter/%.c,attributes batch events $(1)) tests/meter/meter.h
$(BUILD)/meter-driver.so: $(call meter_sources,kernel window)
$(BUILD)/meter-llvmpipe.so: $(call meter_sources,disguise shaded)
$(BUILD)/meter-%.so:
	$(CC) $(source_flags) $(CFLAGS) -shared -fPIC -o $@ $(filter %.c,$^) \
		$(shell $(PKG_CONFIG) --libs glib-2.0 egl glesv2 gbm)

test:
	$(call need,build run test preview clips desktop)
	+@$(parallel) all $(BUILD)/kmslight-preview $(BUILD)/spy.so $(BUILD)/halves.so
	+@$(parallel) BUILD=$(BUILD)/sanitized CFLAGS='$(sanitize)' $(BUILD)/sanitized/unit
	tests/unit/run unit $(BUILD)/sanitized/unit
	$(python) tests/harness.py tests/cli $(ONLY)
	$(python) tests/harness.py tests/image test_settings

vm-ready:
	$(call need,build run vm)
	+@$(parallel) all $(BUILD)/spy.so

# The test of the window borrows GTK and Xvfb from this machine.
test-vm: vm-ready
	$(call need,preview desktop)
	+@$(parallel) $(BUILD)/kmslight-preview
	$(in_vm) 'BUILD=$(BUILD) python3 tests/harness.py tests/vm $(ONLY)' -display none \
		-virtfs local,path=/usr,mount_tag=usr,security_model=none,multidevs=remap,readonly=on

soak: vm-ready
	$(call in_vm,VM_SECONDS=10800) 'BUILD=$(BUILD) SOAK=200 python3 tests/harness.py tests/vm test_soak'

run-vm: vm-ready
	@$(if $(DISPLAY),tools/need window,echo "Point a VNC viewer at 127.0.0.1:5900. Ctrl+C here ends it.")
	$(in_vm) '$(BUILD)/kmslight $(ARGS)' -device virtio-keyboard-pci -device virtio-tablet-pci \
		$(if $(DISPLAY),-display gtk,-display vnc=127.0.0.1:0)

# The compiler is made like 32-bit Raspberry Pi OS's, which has no PIE by default.
test-package:
	$(call need,build deb lintian vm disks)
	CC='$(CC) -fno-pie -no-pie' tools/deb amd64 $(BUILD)
	$(as_root) tests/package/run $(BUILD)/kmslight_$(VERSION)_amd64.deb

arm-ready:
	$(call need,build run test cross)
	+@$(parallel) all $(BUILD)/meter-llvmpipe.so
	+@tests/rig/cross arm64 $(parallel) BUILD=$(BUILD)/arm64 all $(BUILD)/arm64/shader_report.so \
		$(BUILD)/arm64/meter-driver.so $(BUILD)/arm64/short-memory

test-arm: arm-ready
	+@for arch in arm64 armhf armv6; do \
		tests/rig/cross $$arch $(parallel) BUILD=$(BUILD)/$$arch $(BUILD)/$$arch/unit && \
		tests/rig/cross $$arch tests/unit/run $$arch $(BUILD)/$$arch/unit || exit; done
	$(python) tests/harness.py tests/drivers $(ONLY)

gpu-cost: arm-ready
	$(python) tests/bench/gpu_cost.py $(ARGS)

test-fresh:
	$(call need,cross)
	$(as_root) tests/rig/fresh bookworm
	$(as_root) tests/rig/fresh trixie

bench: vm-ready
	$(call need,test bench preview clips desktop)
	+@$(parallel) $(BUILD)/kmslight-preview
	$(python) tests/bench/edges.py
	$(python) tests/bench/glmark.py
	$(python) tests/bench/commands.py
	$(python) tests/bench/code_view.py
	$(python) tests/bench/moving.py
	$(in_vm) 'BUILD=$(BUILD) PYTHONPATH=tests:tests/vm python3 tests/bench/in_vm.py'
	$(call in_vm,VKMS_MODE=160x120M@6) 'BUILD=$(BUILD) PYTHONPATH=tests:tests/vm python3 tests/bench/in_vm.py latency'

FUZZ_SECONDS ?= 60
fuzz:
	$(call need,build run fuzz)
	+@$(parallel) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(sanitize) -fsanitize=fuzzer-no-link' $(BUILD)/fuzz/fuzzer
	for target in exhibit command cache figures prose shader; do mkdir -p $(BUILD)/fuzz/$$target && \
		LSAN_OPTIONS=suppressions=tests/unit/leaks.txt:print_suppressions=0 G_SLICE=always-malloc \
		FUZZ_TARGET=$$target $(BUILD)/fuzz/fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=8192 -timeout=10 -verbosity=0 -print_funcs=0 \
		-print_final_stats=1 -artifact_prefix=tests/fuzz/corpus/$$target/ $(BUILD)/fuzz/$$target \
		tests/fuzz/corpus/$$target || exit; done

c_files = $(wildcard src/*/*.c tests/*.c tests/*/*.c)
lint:
	$(call need,build lint preview)
	clang-format --dry-run -Werror $(c_files) $(wildcard src/*/*.h src/*/*.cc tests/*/*.h tests/*/*/*.c)
	+@$(parallel) BUILD=$(BUILD)/strict CFLAGS='-O2 -Werror' all $(BUILD)/strict/kmslight-preview
	+@$(MAKE) --no-print-directory tidy
	grep -rlE '^#!/bin/(ba)?sh|^# shellcheck shell' .ci tools tests board | xargs shellcheck -x
	flake8 tests

.PHONY: vm-ready arm-ready tidy
tidy:
	@echo clang-tidy
	@printf '%s\n' $(c_files) | xargs -P "$$(nproc)" -I {} clang-tidy --quiet {} -- $(source_flags) $(window_flags) \
		2>$(BUILD)/tidy.log

pictures:
	$(call need,build run clips)
	+@$(parallel) all
	tools/pictures $(BUILD)/kmslight docs/pictures
