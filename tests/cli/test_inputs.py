"""What a scene's own shader is given, and shaders as they come from the web."""
import io

import numpy
from PIL import Image

from harness import GLES2, ROOT, Case, differing, kmslight, render, sets

LESSONS = ROOT / "board/examples/lessons.ini"
PLAIN = sets("room=no", "shadows=no", "antialias=no", "mesh=sphere")
RAMP_TOY = "void mainImage(out vec4 color, in vec2 place)\n{\n    color = vec4(place / iResolution.xy, 0, 0);\n}\n"
RAMP_BOOK = """#ifdef GL_ES
precision mediump float;
#endif
uniform vec2 u_resolution;
void main() { gl_FragColor = vec4(gl_FragCoord.xy / u_resolution, 0.0, 0.3); }"""


def png(color, size=(4, 4)):
    file = io.BytesIO()
    Image.new("RGB", size, color).save(file, "png")
    return file.getvalue()


class WithShader(Case):
    def scene(self, fragment, more=""):
        self.write("a.frag", fragment)
        return self.write("a.ini", f"[scene a]\nfragment = a.frag\n{more}")

    def draw(self, fragment, more="", *arguments, size="160x120", **options):
        return render("--exhibit", self.scene(fragment, more), "--no-text", *PLAIN, *arguments, size=size, **options)

    def assertMiddle(self, picture, color):
        numpy.testing.assert_allclose(picture[60, 80], color, atol=2)


class Uniforms(WithShader):
    def test_colors_and_vectors(self):
        shader = ("uniform vec2 a; uniform vec3 b; uniform vec4 c, d;"
                  "void main() { gl_FragColor = vec4(a.y * d.a, b.g, c.w, 1.0); }")
        lines = ("uniform.a = (9, 0.2)\nuniform.b = #006600\nuniform.c = VEC4(0, 0, 0, 0.6)\nuniform.d = #000\n"
                 "presets = p\n[preset p]\nuniform.b = (0, 1, 0)")
        self.assertEqual(kmslight("check", self.scene(shader, lines)).stderr, "")
        self.assertMiddle(self.draw(shader, lines), (51, 102, 153))
        self.assertMiddle(self.draw(shader, lines, "--press", "next-preset"), (51, 255, 153))
        self.assertMiddle(self.draw(shader, lines, "--press", "set:uniform.a=(0,1)"), (255, 102, 153))

    def test_a_vector_that_is_wrong_or_missing_is_named(self):
        shader = "uniform vec3 uTint; void main() { gl_FragColor = vec4(uTint, 1.0); }"
        for lines, cause in {"": "uniform.uTint = (1, 0.5, 0)",
                             "uniform.uTint = 0, 0.5, 1": "uniform.uTint = (1, 0.5, 0)",
                             "uniform.uTint = 1, 0.5, 0": "between parentheses",
                             "uniform.uTint = (0,5 0,5 1)": "decimals with a point",
                             "uniform.uTint = vec2(1, 0, 0)": "a.ini:3:",
                             "uniform.uTint = #f80\npresets = p\n[preset p]\nuniform.uTint = (1, 0)": "takes 3 numbers",
                             "uniform.uTint = #f80\n[input]\nencoder.5.6 = uniform.uTint": "no slider"}.items():
            with self.subTest(lines):
                self.assertIn(cause, kmslight("check", self.scene(shader, lines), status=2).stderr)

    def test_each_named_texture_reaches_its_own_sampler(self):
        for name, color in {"r": "#cc0000", "g": "#009900", "b": "#000066"}.items():
            self.write(f"{name}.png", png(color, (8, 2)))
        shader = ("uniform sampler2D uTexture, uG, uB; uniform vec2 uBResolution; varying vec2 vUv; void main() {"
                  "gl_FragColor = texture2D(uTexture, vUv) + texture2D(uG, vUv) + texture2D(uB, vUv) * uBResolution.y; }")
        lines = "texture = r.png\nTexture.UB = b.png\ntexture.uG = g.png"
        self.assertEqual(kmslight("check", self.scene(shader, lines)).stderr, "")
        for env in ({}, GLES2):
            self.assertMiddle(self.draw(shader, lines, env=env), (204, 153, 204))
        self.assertIn("lost.png", kmslight("check", self.scene(shader, lines.replace("g.png", "lost.png")), status=2).stderr)

    def test_textures_that_are_more_than_the_library_keeps_stay_while_they_are_on_show(self):
        for i in range(4):
            self.write(f"{i}.png", png((20 * i, 0, 0), (2048, 2048)))
        shader = ("uniform sampler2D t0, t1, t2, t3; varying vec2 vUv; void main() {"
                  "gl_FragColor = texture2D(t0, vUv) + texture2D(t1, vUv) + texture2D(t2, vUv) + texture2D(t3, vUv); }")
        lines = "".join(f"texture.t{i} = {i}.png\n" for i in range(4))
        self.assertMiddle(self.draw(shader, lines, *sets("room=yes"), timeout=120), (120, 0, 0))

    def test_a_shader_that_only_shows_its_texture_passes_the_trial(self):
        self.write("r.png", png("#cc0000"))
        shader = "uniform sampler2D uTexture; varying vec2 vUv; void main() { gl_FragColor = texture2D(uTexture, vUv); }"
        self.assertMiddle(self.draw(shader, "texture = r.png", env=GLES2), (204, 0, 0))

    def test_the_time_and_the_resolution(self):
        shader = ("uniform float uTime; uniform vec2 uResolution;"
                  "void main() { gl_FragColor = vec4(gl_FragCoord.xy / uResolution, uTime / 10.0, 1.0); }")
        self.assertMiddle(self.draw(shader, "", "--after", 4), (128, 126, 102))
        self.assertMiddle(self.draw(shader, "uniform.uTime = 0, 8, 10", "--after", 4), (128, 126, 204))

    def test_tangents_point_where_the_texture_runs(self):
        shader = ("varying vec4 vTangent; varying vec3 vNormal; void main() {"
                  "gl_FragColor = vec4(0.5 + 0.5 * vec3(vTangent.xy, (vTangent.w * cross(vNormal, vTangent.xyz)).y), 1.0); }")
        square = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n{}f 1/1 2/2 3/3 4/4\n"
        for uvs, color in {"00 10 11 01": (255, 128, 255), "10 00 01 11": (0, 128, 255), "00 01 11 10": (128, 255, 128),
                           "01 11 10 00": (255, 128, 0)}.items():
            with self.subTest(uvs):
                model = self.write(f"{uvs}.obj", square.format("".join(f"vt {u} {v}\n" for u, v in uvs.split())))
                self.assertMiddle(self.draw(shader, "", *sets(f"mesh={model}"), env=GLES2), color)


class FromTheWeb(WithShader):
    def test_it_fills_the_stage_from_its_bottom_left_corner(self):
        across, up = numpy.meshgrid((numpy.arange(160) + 0.5) / 160, (numpy.arange(120)[::-1] + 0.5) / 120)
        ramp = 255 * numpy.dstack([across, up, 0 * up])
        for shader in (RAMP_TOY, RAMP_BOOK, "uniform vec3 iResolution; // pasted\n" + RAMP_TOY):
            for env in ({}, GLES2):
                self.assertEqual(differing(self.draw(shader, env=env), ramp), 0)
            turned = self.draw(shader, "", *sets("rotate=90"), size="120x160")
            self.assertEqual(differing(numpy.rot90(turned), ramp), 0)
            self.assertEqual(kmslight("check", self.scene(shader)).stderr, "")

    def test_it_keeps_off_the_panel(self):
        picture = render("--exhibit", self.scene(RAMP_TOY), size="800x480")
        edge = picture[240, :, 0].argmax()
        self.assertTrue(350 < edge < 500 and picture[240, edge, 0] > 250 and picture[240, edge + 1, 0] < 20)

    def test_it_has_no_objects_label(self):
        pictures = [render("--exhibit", self.scene(RAMP_TOY, more), size="800x480")
                    for more in ("", "[object a]\nmesh = cube\ntitle = A")]
        self.assertEqual(differing(*pictures), 0)

    def test_shadertoys_inputs_and_functions(self):
        self.write("c.png", png("#0000cc", (51, 4)))
        shader = ("void mainImage(out vec4 c, vec2 p) { c.r = round(iTime) / 10. + float(iFrame - 120) + tanh(0.);"
                  "c.g = iMouse.x / iResolution.x; c.b = texture(iChannel2, p).b - iChannelResolution[2].x / 255.; }")
        for env in ({}, GLES2):
            picture = self.draw(shader, "texture.iChannel2 = c.png\nprobe.x = 0.45", "--after", 2, env=env)
            self.assertMiddle(picture, (51, 191, 153))

    def test_shadertoys_rarer_inputs(self):
        shader = ("void mainImage(out vec4 c, vec2 p) { c.r = iGlobalTime / 10. + iChannelTime[3];"
                  "c.g = iTimeDelta * iFrameRate * iSampleRate / 88200.; c.b = step(0., iDate.w); }")
        for env in ({}, GLES2):
            self.assertMiddle(self.draw(shader, "", "--after", 2, env=env), (51, 128, 255))

    def test_variables_start_at_zero_as_in_a_browser(self):
        shader = """#define N 4.
            float g, h = .2; struct S { float a; vec2 b; };
            float f(vec2 a,
                    float b, float c) { vec2 s, t = vec2(1, 2), u; return s.x + u.y + t.x * b + c; }
            void mainImage(out vec4 O, vec2 I) { for (float i, j; i++ < N;) O += vec4(.1, g + j, f(I, h, 0.), 0); }"""
        for env in ({}, GLES2):
            self.assertEqual(differing(self.draw(shader, env=env), numpy.array([[(102, 0, 204)]])), 0)

    def test_what_needs_gles_3_runs_there_and_is_warned_of(self):
        shader = "void mainImage(out vec4 c, vec2 p) { c = vec4(6 & 3, 0, 0, 0) / 5.; }"
        self.assertMiddle(self.draw(shader), (102, 0, 0))
        self.assertRegex(kmslight("check", self.scene(shader)).stderr, "not run on a Raspberry Pi 0-3 .*a.frag:1: .*bit-wise")

    def test_errors_are_at_the_users_own_lines(self):
        for shader, line in ((RAMP_TOY.replace("place /", "plaec /"), 3), (RAMP_BOOK.replace("0.3", "oops"), 5)):
            for env in ({}, GLES2):
                self.assertIn(f"a.frag:{line}: error", kmslight("check", self.scene(shader), status=2, env=env).stderr)

    def test_one_that_reads_the_surface_stays_on_the_object(self):
        picture = self.draw("uniform float u_time; varying vec3 vNormal;"
                            "void main() { gl_FragColor = vec4(vNormal.z + u_time); }")
        self.assertTrue(picture[60, 80, 0] > 240 and picture[0, 0, 0] < 20)


class Lessons(Case):
    def test_they_pass_the_check_on_gles_2(self):
        done = kmslight("check", LESSONS, env=GLES2)
        self.assertEqual((done.stderr, done.stdout.split(";")[1]), ("", " scenes: toon, bumps, mirror, cook-torrance"))

    def test_the_first_knob_of_each_changes_the_picture(self):
        for scene in ("toon", "bumps", "mirror", "cook-torrance"):
            stage = ["--exhibit", LESSONS, "--scene", scene, "--no-text"]
            self.assertGreater(differing(render(*stage), render(*stage, *["--press", "decrease"] * 4), by=12), 200, scene)
