#!/usr/bin/env bash
# Runs a command with DATABASE_URL and REDIS_URL pointing at a throwaway Postgres and Redis on loopback.
# They come from conda-forge, through micromamba, so no Docker is needed.
#   scripts/local-servers.sh [--pgbouncer] [--owner] npm test
#
# DATABASE_URL is a superuser's. APP_DATABASE_URL is how Errata itself should connect:
#   --pgbouncer  through PgBouncer in transaction mode, which must be installed
#   --owner      as an owner who is no superuser, as on managed Postgres
#
# The command can fail its servers, with `scripts/local-servers.sh --do ACTION`. The actions are the functions below.
set -euo pipefail

prefix=${ERRATA_SERVERS_DIR:-${TMPDIR:-/tmp}/errata-servers}
export PATH="$PATH:$prefix/bin:/usr/sbin" ERRATA_SERVERS_DIR="$prefix"

free_port() { node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })'; }
# Postgres and PgBouncer refuse to run as root.
unprivileged() { if [ "$(id -u)" = 0 ]; then (cd / && runuser -u nobody -- "$@"); else "$@"; fi; }
eventually() {
  for _ in $(seq 600); do "$@" >/dev/null 2>&1 && return; sleep 0.1; done
  echo "Gave up waiting for: $*" >&2
  return 1
}
pg_ctl() { unprivileged "$prefix/bin/pg_ctl" --silent --pgdata "$data/postgres" "$@"; }
redis() { "$prefix/bin/redis-cli" -e -s "$data/redis.sock" "$@" >/dev/null; }

start_postgres() { pg_ctl start --log "$data/postgres.log"; }
stop_postgres() { pg_ctl stop --mode fast; }
crash_postgres() { pg_ctl stop --mode immediate; }
start_redis() { "$prefix/bin/redis-server" "$data/redis.conf" >/dev/null && eventually redis ping; }
stop_redis() { redis shutdown nosave; }
flush_redis() { redis flushall; }

if [ "${1:-}" = --do ]; then
  data=${ERRATA_SERVERS_DATA:?--do is for a command that this script has started}
  "$2"
  exit
fi

pooled=false
app_user=postgres
while [[ ${1:-} == --* ]]; do
  case $1 in
    --pgbouncer) pooled=true ;;
    --owner) app_user=errata_owner ;;
    *) echo "Unknown option $1. The options are --pgbouncer and --owner." >&2 && exit 2 ;;
  esac
  shift
done
if $pooled && ! pgbouncer=$(command -v pgbouncer); then
  echo "--pgbouncer needs PgBouncer, as from: apt-get install pgbouncer" >&2 && exit 2
fi
if [ ! -x "$prefix/bin/postgres" ] || [ ! -x "$prefix/bin/redis-server" ]; then
  micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge postgresql pgvector redis-server >&2
fi

data=$(mktemp -d)
[ "$(id -u)" = 0 ] && chown nobody "$data"
clean_up() {
  [ -f "$data/pgbouncer.pid" ] && kill "$(cat "$data/pgbouncer.pid")" || true
  stop_redis 2>/dev/null || true
  crash_postgres 2>/dev/null || true
  rm -rf "$data"
}
trap clean_up EXIT

postgres_port=$(free_port)
unprivileged "$prefix/bin/initdb" --pgdata "$data/postgres" --username postgres --auth trust --encoding UTF8 \
  --locale C --locale-provider builtin --builtin-locale C.UTF-8 --no-sync >/dev/null
cat >>"$data/postgres/postgresql.conf" <<END
listen_addresses = '127.0.0.1'
port = $postgres_port
unix_socket_directories = '$data'
max_connections = 200
END
start_postgres

redis_port=$(free_port)
cat >"$data/redis.conf" <<END
bind 127.0.0.1
port $redis_port
unixsocket "$data/redis.sock"
dir "$data"
pidfile "$data/redis.pid"
save ""
daemonize yes
END
start_redis

if [ $app_user != postgres ]; then
  # Only a superuser can add pgvector. Every new database copies it from here.
  "$prefix/bin/psql" --quiet "postgres://postgres@127.0.0.1:$postgres_port/template1" --set ON_ERROR_STOP=1 \
    --command "create extension vector" --command "create role $app_user login createrole createdb"
fi

app_port=$postgres_port
if $pooled; then
  app_port=$(free_port)
  printf '"%s" ""\n' postgres errata_owner >"$data/users.txt"
  cat >"$data/pgbouncer.ini" <<END
[databases]
* = host=127.0.0.1 port=$postgres_port auth_user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = $app_port
unix_socket_dir =
auth_type = trust
auth_file = $data/users.txt
pool_mode = transaction
max_client_conn = 500
; Few connections, taken in turn, so that whatever leans on a session fails.
default_pool_size = 8
server_round_robin = 1
server_login_retry = 1
logfile = $data/pgbouncer.log
pidfile = $data/pgbouncer.pid
END
  unprivileged "$pgbouncer" --quiet --daemon "$data/pgbouncer.ini"
  eventually "$prefix/bin/pg_isready" --host 127.0.0.1 --port "$app_port" --username postgres
fi

ERRATA_SERVERS_DATA=$data \
  DATABASE_URL="postgres://postgres@127.0.0.1:$postgres_port/postgres" \
  APP_DATABASE_URL="postgres://$app_user@127.0.0.1:$app_port/postgres" \
  REDIS_URL="redis://127.0.0.1:$redis_port" "$@"
