#!/usr/bin/env bash
# Runs the fuzzer in a network namespace that has only loopback, so that nothing it makes up can reach another host.
set -euo pipefail

command -v schemathesis >/dev/null || { echo "This needs Schemathesis, as from: pipx install schemathesis" >&2 && exit 2; }
unset DATABASE_URL APP_DATABASE_URL REDIS_URL
exec unshare --net --map-root-user sh -c 'ip link set lo up && exec npx vitest run --config test/fuzz/vitest.config.ts'
