#!/usr/bin/env bash
# Runs a command with DATABASE_URL and REDIS_URL pointing at a throwaway Postgres and Redis on loopback.
# They come from conda-forge, through micromamba, so no Docker is needed.
#   scripts/local-servers.sh npm test
set -euo pipefail

prefix=${ERRATA_SERVERS_DIR:-${TMPDIR:-/tmp}/errata-servers}
if [ ! -x "$prefix/bin/postgres" ] || [ ! -x "$prefix/bin/redis-server" ]; then
  micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge postgresql pgvector redis-server >&2
fi
export PATH="$PATH:$prefix/bin" ERRATA_SERVERS_DIR="$prefix"

free_port() { node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })'; }
# Postgres refuses to run as root.
unprivileged() { if [ "$(id -u)" = 0 ]; then (cd / && runuser -u nobody -- "$@"); else "$@"; fi; }

data=$(mktemp -d)
[ "$(id -u)" = 0 ] && chown nobody "$data"
stop() {
  [ -n "${redis_pid:-}" ] && kill "$redis_pid"
  unprivileged "$prefix/bin/pg_ctl" stop --silent --pgdata "$data/postgres" --mode immediate || true
  rm -rf "$data"
}
trap stop EXIT

postgres_port=$(free_port)
unprivileged "$prefix/bin/initdb" --pgdata "$data/postgres" --username postgres --auth trust --encoding UTF8 \
  --locale C --locale-provider builtin --builtin-locale C.UTF-8 --no-sync >/dev/null
unprivileged "$prefix/bin/pg_ctl" start --silent --pgdata "$data/postgres" --log "$data/postgres.log" \
  --options "-p $postgres_port -k $data -h 127.0.0.1 -N 200"

redis_port=$(free_port)
"$prefix/bin/redis-server" --port "$redis_port" --bind 127.0.0.1 --save "" --dir "$data" >/dev/null &
redis_pid=$!
for _ in $(seq 100); do "$prefix/bin/redis-cli" -p "$redis_port" ping >/dev/null 2>&1 && break; sleep 0.1; done

DATABASE_URL="postgres://postgres@127.0.0.1:$postgres_port/postgres" REDIS_URL="redis://127.0.0.1:$redis_port" "$@"
