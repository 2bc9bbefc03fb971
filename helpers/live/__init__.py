"""`Lab`, a chart that follows its controls, and its half in the browser."""

LIVE = {"course": "live lab"}  # the metadata that marks a lab's widget among a cell's outputs
