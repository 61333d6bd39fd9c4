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
        with:
          # A pull request's merge is compared with the commit before it.
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install unodsl
        env:
          UNODSL_SOURCE: ${{ vars.UNODSL_SOURCE }}
        run: python -m pip install "$UNODSL_SOURCE"
      - name: Validate the rules
        run: uno validate --confine --thorough --strict --format github rules
      - name: Show what changes in play
        if: github.event_name == 'pull_request' && !cancelled()
        shell: bash
        run: |
          git diff --quiet HEAD^ -- rules && exit 0
          for file in rules/*.yaml; do
            renamed=$(git diff -M --name-status HEAD^ -- rules | NEW=$file awk -F'\t' '$3 == ENVIRON["NEW"] { print $2 }')
            old="HEAD^:${renamed:-$file}"
            git cat-file -e "$old" 2> /dev/null || continue
            # Status 1 only says that there is a difference.
            uno diff --confine --format markdown "$old" "$file" >> "$GITHUB_STEP_SUMMARY" || [ $? = 1 ]
          done
