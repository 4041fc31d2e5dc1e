"""The two networks, written out so that one definition serves both training and the graph that Errata runs.

Parameters carry the names that they have in the publishers' files. Those named `down` and `up` are the adapter's.
"""

import json
import math
from functools import cached_property
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import nn
from torch.nn import functional as F

ROOT = Path(__file__).parents[2]
SOURCES = json.loads((ROOT / "models/sources.json").read_text())
HEADS = 12
LAYERS = 12
RANK = 16
# Seven bits, since processors without VNNI overflow at eight.
WEIGHT_STEPS = 63


def published(name, file):
    return hf_hub_download(SOURCES[name]["repository"], file, revision=SOURCES[name]["revision"])


def group(**children):
    return nn.ModuleDict(children)


def in_steps(rows, steps):
    """Whole numbers up to `steps`, and the size of one step in each row."""
    step = (rows.abs().amax(-1, keepdim=True) + 1e-12) / steps
    return (rows / step).round().to(torch.int8), step


torch._dynamo.config.recompile_limit = 32


@torch.compile(dynamic=True)
def product(x, whole, before, after):
    rows, size = in_steps(x * before, 127)
    return torch._int_mm(rows, whole) * size * after


class WholeProduct(torch.autograd.Function):
    """x · Wᵀ in 8 bits, three times as fast as in 32. Each token has its own scale: with one for all, a few tokens'
    large values drown the rest, and the logits are noise."""

    @staticmethod
    def forward(context, x, whole, step):
        context.weight = whole, step
        return product(x.detach().flatten(0, -2), whole, 1, step).unflatten(0, x.shape[:-1])

    @staticmethod
    def backward(context, gradient):
        whole, step = context.weight
        rows = product(gradient.flatten(0, -2).contiguous(), whole.T, step, 1)
        return rows.unflatten(0, gradient.shape[:-1]), None, None


class GraphProduct(torch.autograd.Function):
    """The same in the graph. The runtime rounds the weights as it loads them, and holds the result of every step until
    it has done so for all, so only one step may be of a weight's size."""

    @staticmethod
    def forward(_, x, weight):
        return F.linear(x, weight)

    @staticmethod
    def symbolic(graph, x, weight):
        op = graph.op
        constant = lambda value: op("Constant", value_t=torch.tensor(value))
        last = constant([-1])
        ends = [op(extreme, weight, last, keepdims_i=0) for extreme in ("ReduceMax", "ReduceMin")]
        step = op("Div", op("Max", ends[0], op("Neg", ends[1]), constant(1e-12)), constant(float(WEIGHT_STEPS)))
        zeros = op("Cast", op("Sub", step, step), to_i=3)
        whole = op("Transpose", op("QuantizeLinear", weight, step, zeros, axis_i=0), perm_i=[1, 0])
        size = op("ReduceMax", op("Abs", x), last)
        rows = op("com.microsoft::DynamicQuantizeMatMul", op("Div", x, size), whole, step)
        return op("Mul", rows.setType(x.type().with_sizes([1, None, None])), size)


class Linear(nn.Linear):
    """A frozen layer in 8 bits and, if `adapted`, a low-rank change to it (LoRA)."""

    def __init__(self, inputs, outputs, adapted):
        super().__init__(inputs, outputs)
        self.adapted = adapted
        if adapted:
            self.down = nn.Parameter(torch.randn(RANK, inputs) / math.sqrt(3 * inputs))
            self.up = nn.Parameter(torch.zeros(outputs, RANK))

    @cached_property
    def rounded(self):
        whole, step = in_steps(self.weight, WEIGHT_STEPS)
        return whole.T.contiguous(), step.flatten()

    def exact(self, x):
        return super().forward(x)

    def forward(self, x):
        is_exported = torch.onnx.is_in_onnx_export()
        result = (GraphProduct.apply(x, self.weight) if is_exported else WholeProduct.apply(x, *self.rounded)) + self.bias
        return result + F.linear(F.linear(x, self.down), self.up) if self.adapted else result


class Layer(nn.Module):
    def __init__(self, width, projections, epsilon, adapted):
        super().__init__()
        output = lambda inputs: group(dense=Linear(inputs, width, adapted), LayerNorm=nn.LayerNorm(width, epsilon))
        heads = group(**{name: Linear(width, width, adapted) for name in projections})
        self.attention = nn.ModuleDict({"self": heads, "output": output(width)})
        self.intermediate = group(dense=Linear(width, 4 * width, adapted))
        self.output = output(4 * width)

    def forward(self, x, padding, score, first_only=False):
        query, key, value = self.attention["self"].values()
        wanted = x[:, :1] if first_only else x
        scores = score(by_head(query(wanted)), by_head(key(x)))
        weights = (scores if padding is None else scores + padding).softmax(-1)
        mixed = (weights @ by_head(value(x))).transpose(1, 2).flatten(2)
        x = self.attention.output.LayerNorm(wanted + self.attention.output.dense(mixed))
        return self.output.LayerNorm(x + self.output.dense(F.gelu(self.intermediate.dense(x))))


def by_head(x):
    return x.reshape(x.shape[0], x.shape[1], HEADS, -1).transpose(1, 2)


def padding_of(mask):
    return None if mask is None else torch.where(mask, 0.0, -1e9)[:, None, None]


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.tokenizer = Tokenizer.from_file(published(self.name, "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(SOURCES[self.name]["mostTokens"])

    def load(self, adapter=None):
        missing, _ = self.load_state_dict(load_file(published(self.name, "model.safetensors")), strict=False)
        assert set(missing) == set(self.adapter()), missing
        for name, parameter in self.named_parameters():
            parameter.requires_grad = name in missing
        if adapter:
            self.load_state_dict(load_file(adapter), strict=False)
        return self

    def adapter(self):
        return {name: parameter for name, parameter in self.named_parameters() if name.endswith((".down", ".up"))}

    def read(self, encodings):
        ids = nn.utils.rnn.pad_sequence([torch.tensor(each) for each in encodings], batch_first=True)
        return self(ids, torch.arange(ids.shape[1]) < torch.tensor([[len(each)] for each in encodings]))


class Verifier(Network):
    """DeBERTa-v3. It gives logits for entailment, neutral and contradiction."""

    name = "verifier"
    WIDTH = 768
    BUCKETS = 256
    # Training spends nothing on the way back through the layers below this one.
    FIRST_ADAPTED = 4

    def __init__(self):
        super().__init__()
        width, norm = self.WIDTH, lambda: nn.LayerNorm(self.WIDTH, 1e-7)
        projections = ["query_proj", "key_proj", "value_proj"]
        layers = nn.ModuleList(Layer(width, projections, 1e-7, i >= self.FIRST_ADAPTED) for i in range(LAYERS))
        self.deberta = group(
            embeddings=group(word_embeddings=nn.Embedding(251000, width), LayerNorm=norm()),
            encoder=group(layer=layers, rel_embeddings=nn.Embedding(2 * self.BUCKETS, width), LayerNorm=norm()),
        )
        self.pooler = group(dense=Linear(width, width, True))
        self.classifier = nn.Linear(width, 3)
        self.longest = SOURCES[self.name]["mostTokens"]
        self.bucket_of = self.buckets(torch.arange(1 - self.longest, self.longest))
        self.known_distances = {}

    def buckets(self, distance):
        """Near distances have a bucket each, and far ones share by their logarithm."""
        near = self.BUCKETS // 2
        far = torch.ceil(torch.log(distance.abs().clamp(min=near) / near) / math.log(511 / near) * (near - 1)) + near
        return torch.where(distance.abs() <= near, distance, far.long() * distance.sign()) + self.BUCKETS

    def distances(self, layer):
        """A layer's query and key for each distance. No text changes them, and they would be half of a short pass."""
        if layer not in self.known_distances:
            encoder, heads = self.deberta.encoder, layer.attention["self"]
            table = encoder.LayerNorm(encoder.rel_embeddings.weight)[self.bucket_of][None]
            projections = (heads.query_proj, heads.key_proj)
            self.known_distances[layer] = [by_head(each.exact(table)).transpose(2, 3) for each in projections]
        return self.known_distances[layer]

    def forward(self, ids, mask=None):
        embeddings, layers = self.deberta.embeddings, self.deberta.encoder.layer
        x = embeddings.LayerNorm(embeddings.word_embeddings(ids))
        length = ids.shape[1]
        places = torch.arange(length)
        apart = (places[:, None] - places + length - 1).expand(ids.shape[0], HEADS, length, length)
        reversed_apart = apart.transpose(2, 3)
        for layer in layers:
            far_query, far_key = (
                table[..., self.longest - length : self.longest + length - 1] for table in self.distances(layer)
            )

            def score(query, key):
                rows = query.shape[2]
                to_place = (query @ far_key).gather(3, apart[:, :, :rows])
                from_place = (key @ far_query).gather(3, reversed_apart[..., :rows]).transpose(2, 3)
                return (query @ key.transpose(2, 3) + to_place + from_place) / math.sqrt(3 * self.WIDTH / HEADS)

            x = layer(x, padding_of(mask), score, first_only=layer is layers[-1])
        return self.classifier(F.gelu(self.pooler.dense(x)))[:, 0]


class Embedder(Network):
    """BERT with mean pooling. It gives a vector of length 1."""

    name = "embedder"
    WIDTH = 384

    def __init__(self):
        super().__init__()
        width = self.WIDTH
        self.embeddings = group(
            word_embeddings=nn.Embedding(250037, width),
            position_embeddings=nn.Embedding(512, width),
            token_type_embeddings=nn.Embedding(2, width),
            LayerNorm=nn.LayerNorm(width, 1e-12),
        )
        self.encoder = group(layer=nn.ModuleList(Layer(width, ["query", "key", "value"], 1e-12, True) for _ in range(LAYERS)))

    def forward(self, ids, mask=None):
        tables = self.embeddings
        places = tables.position_embeddings(torch.arange(ids.shape[1])) + tables.token_type_embeddings.weight[0]
        x = tables.LayerNorm(tables.word_embeddings(ids) + places)
        score = lambda query, key: query @ key.transpose(2, 3) / math.sqrt(self.WIDTH / HEADS)
        for layer in self.encoder.layer:
            x = layer(x, padding_of(mask), score)
        return F.normalize((x if mask is None else x * mask[..., None]).sum(1), dim=-1)


NETWORKS = {network.name: network for network in (Verifier, Embedder)}
