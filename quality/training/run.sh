#!/usr/bin/env bash
# Trains the adapters on the train part, writes models/*.onnx, and fits the weights and thresholds on the dev part.
# Needs Python 3.11 or later and a C++ compiler. usage: run.sh [--continue] [embedder] [verifier] [breach]
set -euo pipefail
cd "$(dirname "$0")/../.."
work=node_modules/.cache/errata/training
if [ "${1:-}" = --continue ]; then option=$1 && shift; fi

node scripts/install-missing.js
[ -d $work/venv ] || python3 -m venv $work/venv
$work/venv/bin/pip install --quiet --requirement quality/training/requirements.txt
for name in ${@:-embedder verifier breach}; do
  npx tsx quality/training/pairs.ts "$name" $work
  $work/venv/bin/python quality/training/train.py "$name" $work ${option:-}
done
npx tsx quality/main.ts --calibrate
