name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  cpu:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: cmake --preset cpu
      - run: cmake --build --preset cpu --parallel 4
      - run: ctest --preset cpu --parallel 4

  # The linters and nvcc need no GPU.
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/install
      - run: .ci/lint
      - run: .ci/compile

  # A self-hosted runner executes whatever it is sent, so no pull request starts this job. A fork
  # could edit this file, though: docs/course.md says how to lock the runner itself.
  gpu:
    if: github.event_name != 'pull_request' && vars.HAS_GPU_RUNNER == 'true'
    runs-on: [self-hosted, linux, gpu]
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: cmake --preset gpu-runner
      - run: cmake --build --preset gpu-runner --parallel "$(nproc)"
      - run: ctest --preset gpu-runner --parallel "$(nproc)"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: junit
          path: build-gpu-runner/junit.xml
