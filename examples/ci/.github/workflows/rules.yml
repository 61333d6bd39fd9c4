# Copy this to your repository, and set its variable UNODSL_SOURCE to where unodsl
# installs from, such as git+https://HOST/OWNER/unodsl@TAG.
name: Rules

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  validate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install unodsl
        env:
          UNODSL_SOURCE: ${{ vars.UNODSL_SOURCE }}
        run: python -m pip install "$UNODSL_SOURCE"
      - name: Validate the rules
        run: uno validate --confine --strict --format github rules
