# For a project that has unodsl installed already. docs/ci.md shows how pre-commit can install it.
repos:
  - repo: local
    hooks:
      - id: uno-validate
        name: uno validate
        entry: uno validate --confine --strict
        language: system
        files: ^rules/.*\.ya?ml$
