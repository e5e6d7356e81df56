name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    permissions:
      contents: read
      pages: read
    env:
      LASERTANK_SOURCE: ${{ github.server_url }}/${{ github.repository }}/tree/${{ github.sha }}
      # The runner's own Chrome changes from week to week, and this Firefox comes with the tools.
      LASERTANK_BROWSER: firefox
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: ~/.cache/lasertank
          key: tools-${{ hashFiles('dev', 'Cargo.lock') }}
      - name: Install the font that the tests measure
        run: sudo apt-get update -qq && sudo apt-get install -qq fonts-liberation
      - run: ./dev lint
      - name: Test, without the corpus that CI=true demands
        run: env -u CI ./dev test
      - id: pages
        if: github.event_name == 'push'
        uses: actions/configure-pages@v5
      - if: github.event_name == 'push'
        run: ./dev build
        env:
          LASERTANK_URL: ${{ steps.pages.outputs.base_url }}
      - if: github.event_name == 'push'
        uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  deploy:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
