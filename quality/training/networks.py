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
BREACH_RANK = 8
ADAPTER = (".down", ".up")
# Seven bits, since processors without VNNI overflow at eight.
WEIGHT_STEPS = 63
# What training holds between the products. Half precision is 1.7 times as fast, where the processor has it.
TRAINING_TYPE = torch.bfloat16 if torch.ops.mkldnn._is_mkldnn_bf16_supported() else torch.float32


def published(name, file):
    return hf_hub_download(SOURCES[name]["repository"], file, revision=SOURCES[name]["revision"])


def narrowed(x):
    return x if torch.onnx.is_in_onnx_export() else x.to(TRAINING_TYPE)


def group(**children):
    return nn.ModuleDict(children)


def in_steps(rows, steps):
    """Whole numbers up to `steps`, and the size of one step in each row."""
    step = (rows.abs().amax(-1, keepdim=True) + 1e-12) / steps
    return (rows / step).round(), step


torch._dynamo.config.recompile_limit = 32
ZERO = 128


@torch.compile(dynamic=True)
def in_bytes(x, before):
    rows, size = in_steps(x.float() * before, 127)
    return (rows + ZERO).to(torch.uint8), size


@torch.compile(dynamic=True)
def rescaled(rows, size, bias):
    return (rows * size + bias).to(TRAINING_TYPE)


class Packed:
    """Whole weights, laid out for oneDNN. PyTorch's own product of integers is a hundred times slower without VNNI."""

    def __init__(self, whole, step):
        self.weights = torch.ops.onednn.qlinear_prepack(whole.contiguous().to(torch.int8), None), step, step.long() * 0

    def times(self, x, before=1, bias=0):
        rows, size = in_bytes(x, before)
        result = torch.ops.onednn.qlinear_pointwise(rows, 1.0, ZERO, *self.weights, None, 1.0, 0, torch.float32, "none", [], "")
        return rescaled(result, size, bias)


class WholeProduct(torch.autograd.Function):
    """x · Wᵀ + b in 8 bits, three times as fast as in 32. Each token has its own scale: with one for all, a few tokens'
    large values drown the rest, and the logits are noise."""

    @staticmethod
    def forward(context, x, layer):
        context.layer = layer
        return layer.packed[0].times(x.detach(), bias=layer.bias)

    @staticmethod
    def backward(context, gradient):
        _, back, step = context.layer.packed
        return back.times(gradient.contiguous(), before=step), None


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


def low_rank(module, inputs, outputs, rank):
    module.down = nn.Parameter(torch.randn(rank, inputs) / math.sqrt(3 * inputs))
    module.up = nn.Parameter(torch.zeros(outputs, rank))
    return module


class Linear(nn.Linear):
    """A frozen layer in 8 bits and, if `adapted`, a low-rank change to it (LoRA)."""

    def __init__(self, inputs, outputs, adapted):
        super().__init__(inputs, outputs)
        self.adapted = adapted
        # With a second adapter: for each rank of the two, whether it counts in this pass.
        self.gate = None
        if adapted:
            low_rank(self, inputs, outputs, RANK)

    def change(self, x):
        """The two factors of what the adapters add."""
        if self.gate is None:
            return F.linear(x, narrowed(self.down)), narrowed(self.up)
        down, up = torch.cat([self.down, self.breach.down]), torch.cat([self.up, self.breach.up], 1)
        return F.linear(x, narrowed(down)) * self.gate, narrowed(up)

    @cached_property
    def packed(self):
        """For the way forward, for the way back, and the size of a step in each row."""
        whole, step = in_steps(self.weight, WEIGHT_STEPS)
        return Packed(whole, step.flatten()), Packed(whole.T, torch.ones(self.in_features)), step.flatten()

    def exact(self, x):
        return super().forward(x)

    def forward(self, x):
        if torch.onnx.is_in_onnx_export():
            result = GraphProduct.apply(x, self.weight) + self.bias
            return result + F.linear(*self.change(x)) if self.adapted else result
        rows = x.flatten(0, -2)
        result = WholeProduct.apply(rows, self)
        if self.adapted:
            narrow, up = self.change(rows)
            result.addmm_(narrow, up.T)
        return result.unflatten(0, x.shape[:-1])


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
    return None if mask is None else narrowed(torch.where(mask, 0.0, -1e9))[:, None, None]


class Network(nn.Module):
    # The inputs beside `ids`.
    switches = []

    def __init__(self):
        super().__init__()
        self.tokenizer = Tokenizer.from_file(published(self.name, "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(SOURCES[self.name]["mostTokens"])

    def load(self):
        missing, _ = self.load_state_dict(load_file(published(self.name, "model.safetensors")), strict=False)
        assert set(missing) == set(self.adapter()), missing
        for name, parameter in self.named_parameters():
            parameter.requires_grad = name in missing
        return self

    def adapter(self):
        return {name: parameter for name, parameter in self.named_parameters() if name.endswith(ADAPTER)}

    def read(self, encodings, *task):
        ids = nn.utils.rnn.pad_sequence([torch.tensor(each) for each in encodings], batch_first=True)
        return self(ids, *task, mask=torch.arange(ids.shape[1]) < torch.tensor([[len(each)] for each in encodings]))


class Verifier(Network):
    """DeBERTa-v3. It gives logits for entailment, neutral and contradiction.

    Where `breach` is 1, a second adapter is added to the first, for facts and rules. Where it is 0, that changes nothing.
    """

    name = "verifier"
    switches = ["breach"]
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
        self.adapted = [each for each in self.modules() if isinstance(each, Linear) and each.adapted]
        for each in self.adapted:
            each.breach = low_rank(nn.Module(), each.in_features, each.out_features, BREACH_RANK)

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
            self.known_distances[layer] = [by_head(narrowed(each.exact(table))).transpose(2, 3) for each in projections]
        return self.known_distances[layer]

    def forward(self, ids, breach, mask=None):
        gate = narrowed(torch.cat([torch.ones(RANK), torch.ones(BREACH_RANK) * breach]))
        for each in self.adapted:
            each.gate = gate
        embeddings, layers = self.deberta.embeddings, self.deberta.encoder.layer
        x = narrowed(embeddings.LayerNorm(embeddings.word_embeddings(ids)))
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
        return self.classifier(F.gelu(self.pooler.dense(x)).float())[:, 0]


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
        x = narrowed(tables.LayerNorm(tables.word_embeddings(ids) + places))
        score = lambda query, key: query @ key.transpose(2, 3) / math.sqrt(self.WIDTH / HEADS)
        for layer in self.encoder.layer:
            x = layer(x, padding_of(mask), score)
        return F.normalize((x if mask is None else x.float() * mask[..., None]).sum(1), dim=-1)


NETWORKS = {network.name: network for network in (Verifier, Embedder)}
