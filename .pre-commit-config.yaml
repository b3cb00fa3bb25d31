# Run `pre-commit install` once, after `python3 app/start.py test` has set up .venv.
repos:
  - repo: local
    hooks:
      - id: lint
        name: ruff, mypy and import-linter
        entry: .ci/lint
        language: script
        files: \.py$|^pyproject\.toml$|^\.importlinter$
        pass_filenames: false
