"""The fault run. `python -m tests.fault_run` runs its long form, and test_faults.py its short one."""
