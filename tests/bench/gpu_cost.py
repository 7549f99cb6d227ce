"""`make gpu-cost`: a model of a frame's work on the Pi's GPUs. docs/performance.md has the method."""
import json
import os
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor

import shim
from harness import BUILD, SHADINGS, sets


def work(counts, shaded):
    (fragment, vertex, binning), (vertices, fragments) = counts, shaded
    return vertices * (vertex + binning) + fragments * fragment


def frame(driver, shading, *arguments):
    """The instruction counts of our programs, the work of each, and the straight port's work."""
    output = subprocess.check_output([BUILD / "frame-work", *arguments, *sets("antialias=no")], text=True,
                                     env={**os.environ, **({"AS_GLES2": "1"} if driver == "vc4" else {})})
    straight, *ours = [tuple(map(int, line.split())) for line in output.splitlines()]
    counts = shim.instructions(driver, *arguments)
    return counts, [work(*pair) for pair in zip(counts, ours, strict=True)], work(shim.STRAIGHT[driver][shading], straight)


def bare_costs(driver):
    def cost(shading):
        [counts], [ours], straight = frame(driver, shading, "--bare", *sets(f"shading={shading}"))
        return dict(zip(("fragment", "vertex", "binning"), counts), frame_ratio=round(straight / ours, 3))
    shim.root()
    return dict(zip(SHADINGS, ThreadPoolExecutor(2).map(cost, SHADINGS)))


def mean_ratio(costs):
    return statistics.geometric_mean(cost["frame_ratio"] for cost in costs.values())


def main():
    results = {driver: bare_costs(driver) for driver in ("vc4", "v3d")}
    (BUILD / "gpu-cost.json").write_text(json.dumps(results, indent=2) + "\n")
    print("Instruction counts are the drivers' own. Work and ratios are a model, not a measurement.\n")
    print("| Driver | Shading | Fragment / vertex / binning | Straight port | `frame_ratio` |\n|---|---|---|---|---|")
    for driver, costs in results.items():
        for shading, cost in costs.items():
            print(f"| {driver} | {shading} | {cost['fragment']} / {cost['vertex']} / {cost['binning']} | "
                  f"{' / '.join(map(str, shim.STRAIGHT[driver][shading]))} | {cost['frame_ratio']:.2f} |")
        print(f"| {driver} | geometric mean | | | **{mean_ratio(costs):.2f}** |")

    print("\nThe whole exhibit frame, in millions of instructions, beside the straight port's object alone:\n")
    print("| Driver | Scene | Object | Floor | Overlay | Straight object | Ratio |\n|---|---|---|---|---|---|---|")
    for driver in results:
        for shading in SHADINGS:
            _, ours, straight = frame(driver, shading, "--scene", shading, "--controls", "keyboard")
            print(f"| {driver} | {shading} | " + " | ".join(f"{x / 1e6:.1f}" for x in (*ours, straight)) +
                  f" | {straight / sum(ours):.2f} |", flush=True)


if __name__ == "__main__":
    main()
