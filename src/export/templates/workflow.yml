# Written by `grader export github`. It checks each push with the course's configuration and
# cases, which are in .github/grader/. The result is feedback; the course staff's run is the grade.
# .github/grader/README.md says how to run the same check on your own machine.
name: Check

on: [push, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: check-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    # A fixed image, so that the compiler does not change in the middle of a term.
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Get the grader
        run: |
          @GET@
      - name: Check the submission
        run: |
          @CHECK@
