"""Trains a network's adapter on what pairs.ts wrote to FOLDER, and writes its graph.

usage: train.py NAME FOLDER [--continue]

With --continue it goes on from the graph's present adapter, for one epoch, and blends the two.
"""

import json
import random
import sys
import time
from pathlib import Path
from statistics import mean

import torch
from graph import read_adapter, write_graph
from networks import NETWORKS
from torch.nn import functional as F

SEED = 1
WARM_UP = 0.05
LABELS = "enc"
# A further epoch makes an adapter too sure of the train part's habits. This and each `strength` were chosen by score.
NEW_SHARE = 0.6


class Verifying:
    network = "verifier"
    strength = 0.8
    epochs = 2
    rate = 7e-4
    # A step sums several small batches: they stay in the processor's cache, and its pairs are of many lengths.
    batches_per_step = 3
    BATCH_TOKENS = 420
    MEAN_BATCH = 7
    # Where two verdicts are allowed, the pull towards the likelier one.
    PREFERENCE = 0.25
    breach = 0

    def __init__(self, network, pairs):
        self.network = network
        encode = network.tokenizer.encode
        self.pairs = [(encode(premise, hypothesis).ids, allowed) for premise, hypothesis, allowed in pairs]

    def batches(self):
        """Of like lengths, so that little is padding."""
        pairs = sorted(self.pairs, key=lambda pair: len(pair[0]) + 3 * random.random())
        batches = [[]]
        for pair in pairs:
            if (len(batches[-1]) + 1) * len(pair[0]) > self.BATCH_TOKENS:
                batches.append([])
            batches[-1].append(pair)
        return batches

    def loss(self, batch):
        logits = self.network.read([ids for ids, _ in batch], self.breach)
        is_barred = torch.tensor([[label not in allowed for label in LABELS] for _, allowed in batch])
        likeliest = torch.tensor([LABELS.index(allowed[0]) for _, allowed in batch])
        barred = logits.logsumexp(1) - logits.masked_fill(is_barred, -1e9).logsumexp(1)
        unlikely = F.cross_entropy(logits, likeliest, label_smoothing=0.03, reduction="none")
        return (barred + self.PREFERENCE * unlikely).sum() / self.MEAN_BATCH


class Breaching(Verifying):
    """The second adapter, on top of the first, which stays as it is."""

    rate = 1e-3
    breach = 1


class Embedding:
    network = "embedder"
    strength = 1
    epochs = 2
    rate = 7e-4
    batches_per_step = 1
    BATCH = 32
    TEMPERATURE = 0.07
    # "None of them" stands at this similarity, so that one threshold serves every company.
    NONE = 0.35

    def __init__(self, network, groups):
        self.network = network
        encode = lambda text: network.tokenizer.encode(text).ids
        self.groups = [
            ([encode(claim) for claim in group["claims"]], [(encode(text), claim) for text, claim in group["texts"]])
            for group in groups
        ]

    def batches(self):
        batches = []
        for claims, texts in self.groups:
            random.shuffle(texts)
            count = max(1, len(texts) // self.BATCH)
            batches += [(claims, texts[part::count]) for part in range(count) if texts]
        return batches

    def loss(self, batch):
        claims, texts = batch
        texts = sorted(texts, key=lambda text: len(text[0]))
        vectors = torch.cat([self.network.read([ids for ids, _ in texts[at : at + 8]]) for at in range(0, len(texts), 8)])
        similarities = F.pad(vectors @ self.network.read(claims).T, (0, 1), value=self.NONE)
        wanted = torch.tensor([len(claims) if claim is None else claim for _, claim in texts])
        return F.cross_entropy(similarities / self.TEMPERATURE, wanted)


def blend(adapter, before, strength):
    """Takes an adapter part of the way back to what it was, and then towards the publisher's model."""
    for name, parameter in adapter.items():
        parameter.data = before[name].lerp(parameter.data, NEW_SHARE) * (strength if name.endswith(".up") else 1)


def train(name, folder, continues):
    random.seed(SEED)
    torch.manual_seed(SEED)
    Task = {"verifier": Verifying, "breach": Breaching, "embedder": Embedding}[name]
    network = NETWORKS[Task.network]().load()
    adapter = {each: parameter for each, parameter in network.adapter().items() if (".breach." in each) == (name == "breach")}
    others = [each for each in network.adapter() if each not in adapter]
    read_adapter(network, [*others, *(adapter if continues else [])])
    for each in others:
        network.get_parameter(each).requires_grad = False
    task = Task(network, json.loads((folder / f"{name}.json").read_text()))
    epochs = [task.batches() for _ in range(1 if continues else task.epochs)]
    batches = [batch for epoch in epochs for batch in random.sample(epoch, len(epoch))]
    steps = [batches[at : at + task.batches_per_step] for at in range(0, len(batches), task.batches_per_step)]
    before = {name: parameter.data.clone() for name, parameter in adapter.items()}
    optimizer = torch.optim.AdamW(adapter.values(), task.rate)
    share = lambda step: min((step + 1) / (WARM_UP * len(steps)), 1 - step / len(steps))
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, share)

    started, losses = time.time(), []
    for step, batches in enumerate(steps, 1):
        for batch in batches:
            loss = task.loss(batch)
            loss.backward()
            losses.append(loss.item())
        torch.nn.utils.clip_grad_norm_(adapter.values(), 1)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if step % 50 == 0 or step == len(steps):
            minutes = (time.time() - started) / 60
            print(f"{name}: step {step} of {len(steps)}, loss {mean(losses):.3f}, {minutes:.1f} min", flush=True)
            losses.clear()
    if continues:
        blend(adapter, before, task.strength)
    write_graph(network)


if __name__ == "__main__":
    train(sys.argv[1], Path(sys.argv[2]), "--continue" in sys.argv)
