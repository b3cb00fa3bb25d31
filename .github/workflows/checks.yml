# Not yet run on GitHub; .ci/run lints it, and runs its script on Linux.
name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libgl1 libegl1 libegl-mesa0 libgl1-mesa-dri
      - if: runner.os == 'Windows' # its runners have no OpenGL 2
        shell: bash
        run: echo KIVY_GL_BACKEND=angle_sdl2 >>"$GITHUB_ENV"
      - shell: bash
        run: CI='' .ci/check # other people's photos are not here, so their tests must be allowed to skip
