# Not yet run on GitHub; .ci/run lints it. A tag makes a draft release, to be tried before it is published.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { what: wheel, os: ubuntu-latest }
          - { what: windows, os: windows-latest }
          - { what: mac, os: macos-latest }
          - { what: mac, os: macos-15-intel }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python .ci/package.py ${{ matrix.what }}
      - if: runner.os == 'Windows' # its runners have no OpenGL 2
        shell: bash
        run: echo KIVY_GL_BACKEND=angle_sdl2 >>"$GITHUB_ENV"
      - if: matrix.what != 'wheel'
        run: python app/start.py test -m program tests/test_program.py
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.what }}-${{ matrix.os }}
          path: dist/*
          if-no-files-found: error

  android:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - run: |
          sudo apt-get update
          sudo apt-get install -y autoconf automake autopoint cmake gettext libffi-dev libltdl-dev libssl-dev libtool
          pip install buildozer==1.6.0 cython setuptools
      - run: python .ci/package.py android
        env:
          APP_ANDROID_ACCEPT_SDK_LICENSE: "True"
      - uses: actions/upload-artifact@v5
        with:
          name: android
          path: dist/*.apk
          if-no-files-found: error

  draft:
    needs: [build, android]
    if: ${{ !cancelled() && needs.build.result == 'success' }} # the APK has never been built, and may well fail
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
