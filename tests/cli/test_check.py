"""`check` passes only what will show as it is written."""
import shutil

from harness import ROOT, SCENES, Case, differing, kmslight, render

TEXTURE = ROOT / "tests/reference/texture.png"
LOOP = """uniform float uStep; varying vec3 vNormal;
void main() { float s = 0.; for (float t = 0.; t < 1.; t += uStep) s += sin(t + s * vNormal.x); gl_FragColor = vec4(s); }"""


class Check(Case):
    def check(self, text, status=0):
        return kmslight("check", self.write("a.ini", text), status=status)

    def shader(self, name, more="", status=2):
        shutil.copy(ROOT / "tests/faults" / name, self.folder)
        return self.check(f"[scene a]\nfragment = {name}\n{more}", status).stderr

    def test_one_changed_line_leaves_every_other_scene_as_it_was(self):
        self.assertIn(f"ok; scenes: {', '.join(SCENES)};", self.check("[scene phong]\nshininess = 10").stdout)
        ours = ["--exhibit", self.folder / "a.ini"]
        self.assertEqual(differing(render(*ours, "--scene", "gouraud"), render("--scene", "gouraud"), by=0), 0)
        changed = render("--scene", "phong", "--set", "shininess=10")
        self.assertEqual(differing(render(*ours, "--scene", "phong"), changed, by=0), 0)

    def test_scenes_that_are_left_out_are_listed(self):
        self.assertIn("scenes left out: shadow, colors\n", kmslight("check", ROOT / "tests/stored/1.0-example.ini").stdout)
        self.assertRegex(self.check("scenes = flat\n[scene mine]").stdout, "left out: gouraud, .*, mine\n")
        self.assertEqual(len(self.check("").stdout.splitlines()), 1)

    def test_what_is_not_translated_is_listed(self):
        report = self.check("scenes = flat\n[scene flat]\ntitle.it = Piatto\n[words]\nnext.it = Avanti").stdout
        self.assertIn("not translated into it:\n  [scene flat] caption, formula\n  [preset triangles] title, caption\n", report)
        words = report.split("[words] ")[1].strip().split(", ")
        self.assertEqual([word in words for word in ("detail", "invitation", "next")], [True, True, False])
        self.assertTrue(self.check("[scene phong]\ncaption = Ours").stdout.endswith("into zh:\n  [scene phong] caption\n"))

    def test_a_font_that_is_not_installed_fails(self):
        self.assertIn('a.ini:2: the font "Frutiger" is not installed', self.check("[display]\nfont = Frutiger", 2).stderr)
        for font in ("inter", "Frutiger, Inter", "serif", "sans-serif"):
            self.assertEqual(self.check(f"[display]\nfont = {font}").stderr, "")

    def test_each_uniform_that_nothing_sets_is_named(self):
        faults = self.shader("myspot.frag", "uniform.uSpotAim = -1, 0, 1")
        self.assertEqual(("uSpotAngle" in faults, "uSpotAim" in faults), (True, False))
        self.assertIn("nothing sets the sampler uNormalMap", self.shader("nm2.frag"))
        self.write("own.frag", "uniform sampler2D picture; varying vec2 vUv;"
                               "void main() { gl_FragColor = texture2D(picture, vUv); }")
        self.assertEqual(self.check("[scene a]\nfragment = own.frag").stderr, "")

    def test_a_shader_that_does_not_end_fails(self):
        self.assertIn("endless.frag: it takes too long", self.shader("endless.frag"))

    def test_a_shader_is_tried_at_both_ends_of_its_sliders(self):
        self.write("loop.frag", LOOP)
        self.assertEqual(self.check("[scene a]\nfragment = loop.frag\nuniform.uStep = 0.1, 0.5, 1").stderr, "")
        self.assertIn("too long", self.check("[scene a]\nfragment = loop.frag\nuniform.uStep = 0, 0.5, 1", 2).stderr)

    def test_a_texture_is_judged_by_the_scenes_that_it_is_for(self):
        textured = "[scene b]\nshading = blinn-phong\n"
        self.assertIn("a.ini:2: warning: texture", self.check(f"[scene a]\ntexture = {TEXTURE}\n{textured}").stderr)
        self.assertEqual(self.check(f"texture = {TEXTURE}\n[scene a]\n{textured}").stderr, "")

    def test_a_model_is_loaded_as_each_scene_will_load_it(self):
        cache, model = self.folder / "cache", ROOT / "tests/reference/ball.obj"
        path = self.write("a.ini", f"mesh = {model}\n[scene a]\n[scene b]\nup = z\npresets = c\n[preset c]\ncrease = 10")
        kmslight("check", path, env={"XDG_CACHE_HOME": str(cache)})
        self.assertEqual(sum(entry.is_file() for entry in (cache / "kmslight").iterdir()), 3)
