# Each target installs the tools that it needs. `sim` and `report` repeat only the steps whose
# inputs have changed, and take a list of cores: make report CORES="clefia_loop clefia_serial"

.PHONY: check lint sim prove package format report docs clean

check: lint prove sim package

lint prove package format docs:
	@flow/run $@

sim report:
	@flow/run $@ $(CORES)

clean:
	rm -rf build
