name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Other systems than the one of .ci/run.
  cpu:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: cmake --preset cpu
      - run: cmake --build --preset cpu --parallel 4
      - run: ctest --preset cpu --parallel 4

  # All that .ci/run checks, a stage to a job. None needs a GPU. Debian has the Chromium that the tests drive.
  stages:
    strategy:
      fail-fast: false
      matrix:
        stage: [lint, compile, sanitize, test]
    runs-on: ubuntu-24.04
    container: python:3.11-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run ${{ matrix.stage }}

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          fetch-depth: 0 # the version counts the commits
      - run: pipx run cibuildwheel==4.4.0
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: wheelhouse/*.whl

  website:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install -r website/requirements.txt
      - run: python -m website
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build-website

  publish:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main' && vars.PUBLISH_WEBSITE == 'true'
    needs: [stages, website]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5

  # A self-hosted runner executes whatever it is sent, so no pull request starts this job. A fork
  # could edit this file, though: docs/cmake-and-ci.md says how to lock the runner itself.
  gpu:
    if: github.event_name != 'pull_request' && vars.HAS_GPU_RUNNER == 'true'
    runs-on: [self-hosted, linux, gpu]
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: cmake --preset gpu-runner
      - run: cmake --build --preset gpu-runner --parallel "$(nproc)"
      - run: ctest --preset gpu-runner --parallel "$(nproc)"
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: junit
          path: build-gpu-runner/junit.xml
