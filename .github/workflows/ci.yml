name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            python: "3.15"
            chromium: google-chrome
          - os: ubuntu-latest
            python: "3.x" # the newest release
            chromium: google-chrome
          - os: macos-latest
            python: "3.15"
            chromium: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
          - os: windows-latest
            python: "3.15"
            chromium: C:\Program Files\Google\Chrome\Application\chrome.exe
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      CHROMIUM: ${{ matrix.chromium }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - run: python run.py lint
      - run: python run.py test
