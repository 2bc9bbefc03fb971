# conda supplies Python. The libraries and their versions are those of pyproject.toml.
name: what-to-try-next
channels:
  - conda-forge
dependencies:
  - python>=3.15
  - pip
  - pip:
      - --editable .[test]
