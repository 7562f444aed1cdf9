name: kvbench gate
description: Fails if one build of a key-value store is slower or larger than another, and puts the answer in the job's summary.

inputs:
  base:
    description: The build to compare with, such as rocksdb@9.11.2
    required: true
  candidate:
    description: The build to judge, such as rocksdb@10.10.1 or lmdb-agrona@target/lmdbjava.jar
    required: true
  fail-above:
    description: How much worse the candidate may be
    default: 5%
  budget:
    description: The longest time to measure for
    default: 15m
  flags:
    description: The work to measure, as flags of kvbench. Quotes group words, and nothing is expanded.
    default: --study small-values --keys bytes32 --order random --operation readKey,write

outputs:
  folder:
    description: The folder with the report, if anything was measured
    value: ${{ steps.gate.outputs.folder }}

runs:
  using: composite
  steps:
    - id: gate
      shell: bash
      # Through the environment, an input cannot become part of the script.
      env:
        BASE: ${{ inputs.base }}
        CANDIDATE: ${{ inputs.candidate }}
        FAIL_ABOVE: ${{ inputs.fail-above }}
        BUDGET: ${{ inputs.budget }}
        FLAGS: ${{ inputs.flags }}
      run: '"$GITHUB_ACTION_PATH/src/action/gate.sh"'
