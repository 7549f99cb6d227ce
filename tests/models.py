"""Model files made up for tests and benchmarks."""
import base64
import json
import struct

import numpy

CUBE_POINTS = [(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
CUBE_QUADS = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
CUBE_TRIANGLES = [t for a, b, c, d in CUBE_QUADS for t in ((a, b, c), (a, c, d))]


def obj(points, faces, head=""):
    return (head + "".join(f"v {x!r} {y!r} {z!r}\n" for x, y, z in points) +
            "".join("f " + " ".join(str(i + 1) for i in face) + "\n" for face in faces))


def ascii_stl(points, faces):
    facets = ("facet normal 0 0 0\nouter loop\n" + "".join("vertex %r %r %r\n" % tuple(points[i]) for i in face) +
              "endloop\nendfacet\n" for face in faces)
    return "solid part\n" + "".join(facets) + "endsolid part\n"


def binary_stl(points, faces):
    records = numpy.zeros(len(faces), dtype=[("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("flags", "<u2")])
    records["corners"] = numpy.asarray(points)[numpy.asarray(faces)]
    return b"solid, but binary".ljust(80) + struct.pack("<I", len(faces)) + records.tobytes()


def ascii_ply(points, faces):
    return (ply_header("ascii", "double", points, faces) + "".join("%r %r %r\n" % tuple(point) for point in points) +
            "".join("3 %d %d %d\n" % tuple(face) for face in faces))


def ply_header(form, number, points, faces):
    return (f"ply\nformat {form} 1.0\nelement vertex {len(points)}\n" + "".join(f"property {number} {a}\n" for a in "xyz") +
            f"element face {len(faces)}\nproperty list uchar int vertex_indices\nend_header\n")


def binary_ply(points, faces, number="float", order="<", line_end="\n"):
    records = numpy.zeros(len(faces), dtype=[("count", "u1"), ("corners", order + "i4", 3)])
    records["count"], records["corners"] = 3, faces
    head = ply_header("binary_little_endian" if order == "<" else "binary_big_endian", number, points, faces)
    data = numpy.asarray(points, dtype=order + {"float": "f4", "double": "f8"}[number]).tobytes()
    return head.replace("\n", line_end).encode() + data + records.tobytes()


def gltf(points, faces, nodes, uri=None, png=None):
    """One mesh under each of the nodes. Returns the file and its buffer, which is inside it unless `uri` is given."""
    positions = numpy.asarray(points, dtype="<f4")
    indices = numpy.asarray(faces, dtype="<u4")
    data = positions.tobytes() + indices.tobytes()
    document = {
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": [{"mesh": 0, **node} for node in nodes],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "buffers": [{"byteLength": len(data),
                     "uri": uri or "data:application/octet-stream;base64," + base64.b64encode(data).decode()}],
        "bufferViews": [{"buffer": 0, "byteLength": positions.nbytes},
                        {"buffer": 0, "byteOffset": positions.nbytes, "byteLength": indices.nbytes}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": len(positions), "type": "VEC3",
                       "min": positions.min(axis=0).tolist(), "max": positions.max(axis=0).tolist()},
                      {"bufferView": 1, "componentType": 5125, "count": indices.size, "type": "SCALAR"}]}
    if png:
        document["meshes"][0]["primitives"][0]["material"] = 0
        document.update(materials=[{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
                        textures=[{"source": 0}],
                        images=[{"uri": "data:image/png;base64," + base64.b64encode(png).decode()}])
    return json.dumps(document), data


def scan(triangles, seed=1, roughness=1.0):
    """A closed, lumpy ring of about that many triangles, with detail at every scale, like a scanned object."""
    rows = max(round((triangles / 4) ** 0.5), 3)
    u, v = numpy.meshgrid(numpy.arange(2 * rows) * numpy.pi / rows, numpy.arange(rows) * 2 * numpy.pi / rows)
    random = numpy.random.default_rng(seed)
    radius = numpy.full(u.shape, 0.45)
    for octave in (2, 3, 5, 8, 13, 21):
        for _ in range(3):
            a, b = random.integers(-octave, octave + 1, 2)
            radius += roughness * 0.08 / octave ** 1.5 * numpy.sin(2 * a * u + b * v + random.uniform(0, 6))
    reach = 1 + radius * numpy.cos(v)
    points = numpy.stack([reach * numpy.cos(u), reach * numpy.sin(u), radius * numpy.sin(v)], axis=2).reshape(-1, 3)
    here = numpy.arange(u.size).reshape(u.shape)
    right, up = numpy.roll(here, -1, 1), numpy.roll(here, -1, 0)
    across = numpy.roll(right, -1, 0)
    return points, numpy.stack([here, right, across, here, across, up], axis=2).reshape(-1, 3)
