"""Writes models/NAME.onnx: a network's steps and its adapter, with every other weight left in the publisher's file."""

import io
import json
import struct

import numpy
import onnx
import torch
from networks import ADAPTER, ROOT, published
from onnx import TensorProto, helper, numpy_helper

WEIGHTS = "model.safetensors"
TYPES = {"F16": TensorProto.FLOAT16, "F32": TensorProto.FLOAT}


def write_graph(network):
    exported = io.BytesIO()
    # What training has worked out would go into the graph as data.
    network.known_distances = {}
    torch.onnx.export(
        network.eval(),
        (torch.ones(1, 8, dtype=torch.long), *(torch.ones(1) for _ in network.switches)),
        exported,
        input_names=["ids", *network.switches],
        output_names=["output"],
        dynamic_axes={"ids": {1: "length"}},
        do_constant_folding=False,
        opset_version=20,
        dynamo=False,
    )
    model = onnx.load_from_string(exported.getvalue())
    places = places_in(published(network.name, WEIGHTS))
    for tensor in model.graph.initializer:
        tensor.CopyFrom(places.get(tensor.name) or halved(tensor))
        if tensor.data_type == TensorProto.FLOAT16:
            widen(model.graph, tensor)
    shorten_names(model.graph)
    file_of(network).write_bytes(model.SerializeToString())


def read_adapter(network, names):
    """Gives these parameters of a network the values that its graph has."""
    tensors = onnx.load(file_of(network), load_external_data=False).graph.initializer
    by_name = {tensor.name.removesuffix(".half"): tensor for tensor in tensors}
    for name in names:
        network.get_parameter(name).data = torch.tensor(numpy_helper.to_array(by_name[name]), dtype=torch.float32)


def file_of(network):
    return ROOT / f"models/{network.name}.onnx"


def places_in(path):
    """For each tensor of a safetensors file, an ONNX tensor that points at it."""
    with open(path, "rb") as file:
        (size,) = struct.unpack("<Q", file.read(8))
        header = json.loads(file.read(size))
    places = {}
    for name, entry in header.items():
        if entry.get("dtype") in TYPES:
            start, end = entry["data_offsets"]
            tensor = TensorProto(name=name, dims=entry["shape"], data_type=TYPES[entry["dtype"]])
            tensor.data_location = TensorProto.EXTERNAL
            for key, value in {"location": WEIGHTS, "offset": 8 + size + start, "length": end - start}.items():
                tensor.external_data.add(key=key, value=str(value))
            places[name] = tensor
    return places


def halved(tensor):
    return numpy_helper.from_array(numpy_helper.to_array(tensor).astype(numpy.float16), tensor.name)


def widen(graph, tensor):
    """Casts a half-precision tensor to full. Of the vocabulary only the rows that are read, so that it stays on disk."""
    if "word_embeddings" in tensor.name:
        at, lookup = next((i + 1, node) for i, node in enumerate(graph.node) if tensor.name in node.input)
        full = lookup.output[0]
        lookup.output[0] = f"{full}.half"
    else:
        at, full = 0, tensor.name
        tensor.name = f"{full}.half"
    graph.node.insert(at, helper.make_node("Cast", [f"{full}.half"], [full], to=TensorProto.FLOAT))


def shorten_names(graph):
    adapter = [tensor.name for tensor in graph.initializer if tensor.name.removesuffix(".half").endswith(ADAPTER)]
    short = {name: name for name in ("", "output", *(each.name for each in graph.input), *adapter)}
    rename = lambda name: short.setdefault(name, f"{len(short):x}")
    for tensor in graph.initializer:
        tensor.name = rename(tensor.name)
    for node in graph.node:
        node.name = node.doc_string = ""
        node.input[:] = [rename(name) for name in node.input]
        node.output[:] = [rename(name) for name in node.output]
