"""The live-chart engine, and one module of labs for each lesson."""
