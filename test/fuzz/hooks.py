"""Gives each generated request a key and real things to act on, and points its URLs at the mock."""

import atexit
import base64
import collections
import copy
import json
import os
import re
from urllib.parse import quote

import requests
import schemathesis

SEEDS, MOCK = os.environ["FUZZ_SEEDS_URL"], os.environ["FUZZ_MOCK_URL"]
MODEL_SETTINGS = ("llm", "validationLlm", "embedding")

seeds = {}
turns = collections.Counter()
statuses = collections.defaultdict(collections.Counter)


def name_of(case):
    return case.operation.definition.raw["operationId"]


def confined(value, field=None):
    if isinstance(value, list):
        return [confined(item, field) for item in value]
    if isinstance(value, dict):
        inner = {name: confined(item, "url" if field == "oracles" else name) for name, item in value.items()}
        # Without a URL, a provider's name would stand for its real one.
        return {**inner, "baseUrl": MOCK} if field in MODEL_SETTINGS else inner
    is_url = isinstance(value, str) and (field in ("url", "baseUrl") or re.match(r"\s*https?:", value, re.I))
    return MOCK if is_url else value


def make_valid(case, seed, keep):
    """Sends the seed's own request, with `keep` of the generated fields laid over it."""
    generated = case.body if seed["takesJson"] else case.query
    odd = list(generated.items())[-keep:] if keep and isinstance(generated, dict) else []
    fields = {**copy.deepcopy(seed["fields"]), **dict(odd)}
    if seed["takesJson"]:
        case.media_type, case.body = "application/json", fields
    else:
        case.query = fields
    if "upload" in seed:
        case.media_type, case.body = seed["upload"]["mediaType"], base64.b64decode(seed["upload"]["base64"])


def use_real_ids(case, seed):
    case.path_parameters = {name: quote(value) for name, value in seed["path"].items()}
    for fields in (case.body, case.query):
        if isinstance(fields, dict):
            fields.update({name: id for name, id in seed["fields"].items() if re.search("Ids?$", name)})


@schemathesis.hook
def before_call(context, case, kwargs):
    name = name_of(case)
    if name not in seeds:
        reply = requests.get(f"{SEEDS}/{name}", timeout=120)
        assert reply.ok, reply.text
        seeds[name] = reply.json()
    seed, turn = seeds[name], turns[name]
    turns[name] += 1

    # Wholly random input seldom gets past a 400 or a 404, so only one request in four is left so.
    if turn % 4 != 3:
        use_real_ids(case, seed)
    if turn % 4 == 0:
        make_valid(case, seed, keep=min(turn, 1))
    case.body, case.query = confined(case.body), confined(case.query)
    case.headers["Authorization"] = f"Bearer {seed['apiKey']}"


@schemathesis.hook
def after_call(context, case, response):
    name = name_of(case)
    statuses[name][response.status_code] += 1
    is_used_up = response.status_code == 409 or (case.method == "DELETE" and response.status_code < 300)
    if is_used_up:
        del seeds[name]


@schemathesis.serializer(*json.loads(os.environ["FUZZ_UPLOAD_TYPES"]))
def as_file(context, value):
    content = getattr(value, "data", value)
    return content if isinstance(content, bytes) else str(content).encode(errors="surrogatepass")


@atexit.register
def keep_statuses():
    with open("statuses.json", "w") as file:
        json.dump(statuses, file)
