"""The budget of a frame, and the built-in exhibit's cost against it."""
import configparser

from harness import ROOT, kmslight
from meter import cost

MUSTS = {"instructions": 100_000_000, "bytes": 16_000_000, "buffers": 40 << 20}


def exhibit_states(*options, file=None):
    """{(scene, example): options} for each scene as it is entered, where the example is "", and for each of its examples."""
    exhibit = configparser.ConfigParser(interpolation=None, strict=False)
    exhibit.read_string(file.read_text() if file else kmslight("example").stdout)
    options = ("--exhibit", file, *options) if file else options
    states = {}
    for section in exhibit.sections():
        kind, _, scene = section.partition(" ")
        if kind == "scene":
            presets = exhibit[section].get("presets", "").replace(",", " ").split()
            for presses, example in enumerate(["", *presets]):
                states[scene, example] = ["--scene", scene, "--controls", "keyboard", *options,
                                          *["--press", "next-preset"] * presses]
    return states


def extra_states(*options):
    """The lessons, and the heaviest scenes with their code on show and in a light house style."""
    states = exhibit_states(*options, file=ROOT / "board/examples/lessons.ini")
    built_in = exhibit_states(*options)
    museum = ["--exhibit", ROOT / "board/examples/museum.ini", "--set", "scenes=colors, spotlight"]
    for scene in ("spotlight", "colors"):
        states["code view", scene] = [*built_in[scene, ""], "--press", "code"]
        states["house style", scene] = [*built_in[scene, ""], *museum]
    return states


def exhibit_figures(states):
    """{driver: {(scene, example): {measure: figure}}}, with the buffers of a kiosk that has shown them all."""
    return {driver: {state: {"instructions": each.instructions, "bytes": each.bytes,
                             "buffers": each.buffers_after(costs.values())} for state, each in costs.items()}
            for driver, costs in cost.measure(states).items()}


def worst_by_scene(figures):
    """Each scene's highest figure of each measure, over its examples."""
    worst = {}
    for (scene, _), measures in figures.items():
        worst[scene] = {name: max(figure, worst.get(scene, measures)[name]) for name, figure in measures.items()}
    return worst
