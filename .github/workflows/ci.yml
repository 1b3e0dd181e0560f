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
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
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
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/install
      - run: .ci/lint
      - run: .ci/compile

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
      - run: pipx run cibuildwheel==4.4.0
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: wheelhouse/*.whl

  # The tests that need Python packages: the wheel, the notebook, the editor and the website.
  website:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: python3 -m venv build-tools/python && build-tools/python/bin/pip install -r .ci/requirements.txt
      - run: echo "$PWD/build-tools/python/bin" >>"$GITHUB_PATH"
      - run: cmake -B build -DPRIMER_GPU=OFF && cmake --build build --parallel 4 --target primer_tools
      - run: ctest --test-dir build -R '^scripts\.(package|editor|website)\.' --no-tests=error --output-on-failure
      - run: mkdocs build -f website/mkdocs.yml
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build-website

  publish:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main' && vars.PUBLISH_WEBSITE == 'true'
    needs: website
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
  # could edit this file, though: docs/course.md says how to lock the runner itself.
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
