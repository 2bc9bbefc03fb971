"""Each module prints ratios to peers measured in the same run. `python run.py bench` runs all."""
