"""Every built-in scene and example stays within a frame's budget on vc4 and v3d."""
from harness import SCENES, Case
from meter import budget


class Budget(Case):
    def check(self, measures, wanted, scenes):
        for driver, states in budget.exhibit_figures(wanted).items():
            self.assertLessEqual(set(scenes), {scene for scene, _ in states})
            for measure in measures:
                with self.subTest(driver, measure=measure):
                    over = {state: figures[measure] for state, figures in states.items()
                            if figures[measure] > budget.MUSTS[measure]}
                    self.assertFalse(over, f"over {budget.MUSTS[measure]}")

    def test_the_whole_budget_at_1080p(self):
        self.check(budget.MUSTS, budget.exhibit_states(), SCENES)

    def test_memory_traffic_on_a_small_panel(self):
        self.check(["bytes"], budget.exhibit_states("--size", "800x480"), SCENES)

    def test_the_lessons_the_code_view_and_a_house_style(self):
        scenes = ["toon", "bumps", "mirror", "cook-torrance", "code view", "house style"]
        self.check(budget.MUSTS, budget.extra_states(), scenes)
        self.check(["bytes"], budget.extra_states("--size", "800x480"), scenes)
