"""The command line, custom shaders, installing, and the docs' claims."""
import os
import re
import shutil
import subprocess

import numpy

from harness import BUILD, GLES2, ROOT, Case, bare, differing, kmslight, kmslight_json, pixels, render, sets

TOON = (ROOT / "board/examples/toon.frag").read_text()
BANDS = "uniform.uBands = 2, 4, 9"


class Commands(Case):
    def test_help_and_version(self):
        self.assertRegex(kmslight("--version").stdout, r"^kmslight \d+\.\d+\.\d+\n$")
        text = kmslight("--help").stdout
        self.assertIn("spot.angle", text)
        for command in re.findall(r"^  ([a-z]+)  ", text, re.M):
            self.assertIn(f"kmslight {command}", kmslight(command, "--help").stdout)

    def test_bad_usage_is_status_2_with_a_cause_and_writes_nothing(self):
        out = ["render", "--output", self.folder / "x.png"]
        for arguments, words in ((["rendr"], 'did you mean "render"'), (["render"], "--output"), (["check"], "FILE"),
                                 ([*out, "--size", "0x9"], "--size"), ([*out, "--size", "9000x9"], "8192"),
                                 ([*out, "--set", "shading"], "KEY=VALUE"), ([*out, "--scene", "fong"], "no scene"),
                                 ([*out, "--press", "jump"], "unknown action"), ([*out, "extra"], "extra"),
                                 ([*out, "--set", "mesh=absent.obj"], "No such file"), (["ctl", "press"], "expected"),
                                 (["--exhibit", self.folder], "is a folder"), (["bench", "--frames", "0"], "--frames")):
            with self.subTest(arguments):
                self.assertIn(words, kmslight(*arguments, status=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_failures_while_running_are_status_1(self):
        self.assertIn("No space", kmslight("render", "--size", "64x64", "--output", "/dev/full", status=1).stderr)
        self.assertIn("no kiosk", kmslight("ctl", "--socket", self.folder / "none", "status", status=1).stderr)
        self.assertIn("no display card", kmslight("--no-wait", "--socket", self.folder / "s", "--set",
                                                  f"card={self.folder}/none", status=1).stderr)

    def test_the_printed_exhibit_is_the_built_in_one(self):
        files = [word for name in ("exhibit", "controls", "words")
                 for word in ("--exhibit", self.write(f"{name}.ini", kmslight("example", name).stdout))]
        arguments = ["--every-scene", "--controls", "keyboard"]
        self.assertEqual(differing(render(*arguments, *files), render(*arguments), by=0), 0)

    def test_shipped_and_stored_exhibit_files_pass(self):
        for path in [*ROOT.glob("board/**/*.ini"), *ROOT.glob("tests/stored/*.ini")]:
            self.assertEqual(kmslight("check", path).stderr, "", path)

    def test_check_names_the_line_of_each_missing_file(self):
        path = self.write("a.ini", "[scene a]\nmesh = m.obj\ntexture = t.png\nfragment = f.frag\n")
        faults = kmslight("check", path, status=2).stderr
        for line, name in enumerate(("m.obj", "t.png", "f.frag"), 2):
            self.assertIn(f"{path}:{line}: {self.folder}/{name}: No such file", faults)

    def test_paths_are_relative_to_the_file_and_spelt_as_on_windows(self):
        self.write("sub/Models/My Ring.obj", (ROOT / "tests/reference/ring.obj").read_bytes())
        self.assertEqual(kmslight("check", self.write("sub/a.ini", 'mesh = "models\\my ring.OBJ"\n')).stderr, "")

    def test_missing_glyphs_name_the_package(self):
        fonts = self.write("fonts.conf", f"<fontconfig><dir>/usr/share/fonts/opentype/inter</dir>"
                                         f"<cachedir>{self.folder}</cachedir></fontconfig>")
        path = self.write("a.ini", "[scene a]\ntitle = Light\ntitle.he = אור\n")
        env = {"FONTCONFIG_FILE": str(fonts)}
        self.assertRegex(kmslight("check", path, env=env, status=2).stderr, r"a\.ini:3: .*fonts-noto-core")
        self.assertIn("fonts-wqy-microhei", kmslight("doctor", "--exhibit", self.write("b.ini", ""), env=env, status=1).stdout)

    def test_a_caption_is_never_markup(self):
        marked, plain = (render("--exhibit", self.write("a.ini", f"[scene a]\ncaption = {text}\n"))
                         for text in ("<span>%s%n & x</span>", "%s%n & x"))
        self.assertGreater(differing(marked, plain), 100)

    def test_bench_reports(self):
        result = kmslight_json("bench", "--bare", "--frames", 5, "--size", "64x64", *sets("mesh=cube", "detail=2"))
        self.assertEqual((result["frames"], result["triangles_drawn"]), (5, 48))
        self.assertTrue(0 < result["ms_p50"] <= result["ms_p99"])

    def test_an_installed_copy_finds_its_helper_and_keeps_the_users_exhibit(self):
        mine = self.write("etc/kmslight/exhibit.ini", "mine")
        subprocess.run(["make", "-s", "-C", ROOT, "install", f"DESTDIR={self.folder}", "PREFIX=/opt/k",
                        f"BUILD={os.path.relpath(BUILD, ROOT)}"], check=True, env={**os.environ, "MAKEFLAGS": ""})
        model = shutil.copy(ROOT / "tests/reference/ball.obj", self.folder)
        self.assertIn("triangles", kmslight("inspect", model, program=self.folder / "opt/k/bin/kmslight", cwd="/").stdout)
        self.assertEqual(mine.read_text(), "mine")
        self.assertIn("ExecStart=/opt/k/bin/kmslight", (self.folder / "opt/k/lib/systemd/system/kmslight.service").read_text())

    def test_the_docs_settings_and_links_are_current(self):
        self.assertEqual((ROOT / "docs/settings.md").read_text(), kmslight("settings").stdout)
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
            for link, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / link if link else page
                self.assertTrue(target.exists(), f"{page.name}: {link}")
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor else [""]
                self.assertIn(anchor, [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], page.name)


class Shaders(Case):
    def scene(self, fragment, more=""):
        self.write("a.frag", fragment)
        return self.write("a.ini", f"[scene a]\nfragment = a.frag\n{more}")

    def test_the_tutorial(self):
        page = (ROOT / "docs/custom-shaders.md").read_text()
        for name, kind in (("toon.frag", "glsl"), ("toon.ini", "ini")):
            text = re.search(f"```{kind}\n(.*?)```", page, re.S)[1]
            self.assertEqual(text, (ROOT / "board/examples" / name).read_text())
            self.write(name, text)
        for command in re.search("```sh\n(.*?)```", page, re.S)[1].splitlines():
            self.assertEqual(kmslight(*command.split()[1:], cwd=self.folder).stderr, "")
        self.assertEqual(pixels(self.folder / "toon.png").shape, (1080, 1920, 3))

        def shades(*presses):
            picture = render("--exhibit", self.folder / "toon.ini", "--scene", "toon", *presses,
                             *sets("antialias=no", "room=no", "shadows=no"), env=GLES2, size="640x360")[:, :330]
            return len(numpy.unique(picture[picture[..., 0] > 2 * picture[..., 2]], axis=0))
        self.assertGreater(shades("--press", "increase"), shades())
        self.assertLessEqual(shades(), 10)

    def test_the_documented_inputs_are_enough_to_write_phong(self):
        vertex = self.write("a.vert", """
            attribute vec3 aPosition, aNormal; uniform mat4 uModel, uView, uProjection; uniform mat3 uNormalMatrix;
            varying vec3 p, n;
            void main() { p = vec3(uModel * vec4(aPosition, 1.0)); n = uNormalMatrix * aNormal;
                          gl_Position = uProjection * uView * vec4(p, 1.0); }""")
        fragment = self.write("a.frag", """precision highp float;
            uniform vec3 uEye, uLight, uColor, uLightColor; uniform float uAmbient, uDiffuse, uSpecular, uShininess;
            varying vec3 p, n;
            void main() { vec3 N = normalize(n), L = normalize(uLight - p);
                float s = pow(max(dot(reflect(-L, N), normalize(uEye - p)), 0.0), uShininess);
                gl_FragColor = vec4(uColor * uLightColor * (uAmbient + uDiffuse * max(dot(N, L), 0.0) + uSpecular * s), 1); }""")
        view = ["spin=40", "camera.pitch=20", "light.color=1,0.8,0.5"]
        self.assertLess(differing(bare(*view, f"vertex={vertex}", f"fragment={fragment}"), bare(*view)), 10)

    def test_an_error_names_the_users_file_and_line(self):
        broken = "\ufeff" + TOON.replace("ceil(", "ciel(").replace("\n", "\r\n")
        line = TOON[:TOON.index("ceil(")].count("\n") + 1
        self.assertIn(f"{self.folder}/a.frag:{line}: error", kmslight("check", self.scene(broken), status=2).stderr)

    def test_code_pasted_from_a_web_page_draws_the_same(self):
        typed = "varying vec3 vNormal; void main() {\n    gl_FragColor = vec4(0.5 - 0.5 * vNormal, 1);\n}"
        pasted = typed.replace(" ", "\u00a0").replace("-", "\u2212")
        clean, copied = (bare(f"fragment={self.write('a.frag', text)}") for text in (typed, pasted))
        self.assertEqual(differing(copied, clean, by=0), 0)

    def test_check_tells_what_needs_more_than_gles_2(self):
        for source in ("#extension GL_OES_standard_derivatives : enable\n" + TOON,
                       "#version 300 es\nout highp vec4 c; in highp vec2 vUv; void main() { c = vUv.xyxy; }"):
            self.assertRegex(kmslight("check", self.scene(source, BANDS)).stderr, r"a\.frag:1: .*GLES 2\.0")

    def test_a_uniform_of_the_wrong_type_is_an_error_of_the_file(self):
        for declaration, use in (("int uBands", "float(uBands)"), ("vec4 uColor", "uColor.a"),
                                 ("samplerCube sky", "textureCube(sky, vec3(1)).r")):
            source = f"precision highp float; uniform {declaration}; void main() {{ gl_FragColor = vec4({use}); }}"
            self.assertIn("a.frag: error: nothing sets", kmslight("check", self.scene(source), status=2).stderr)

    def test_a_texture_that_no_scene_shows_is_pointed_out(self):
        path = self.write("a.ini", f"[scene a]\ntexture = {ROOT}/tests/reference/texture.png")
        self.assertIn("a.ini:2: warning", kmslight("check", path).stderr)
        self.assertEqual(kmslight("check", path, self.write("b.ini", "shading = blinn-phong")).stderr, "")

    def test_a_knob_that_the_shader_lacks_is_pointed_out(self):
        self.assertIn("a.ini:3: warning", kmslight("check", self.scene(TOON, "uniform.uBand = 2, 4, 9"), status=2).stderr)

    def test_a_shader_whose_draws_the_gpu_skips_is_found_out(self):
        self.write("registers", "")
        done = kmslight("render", "--size", "320x240", "--output", self.folder / "x.png", "--exhibit",
                        self.scene(TOON, BANDS), status=2,
                        env={**GLES2, "LD_PRELOAD": str(BUILD / "spy.so"), "SPY_FAULTS": str(self.folder)})
        self.assertIn("draws nothing on this GPU", done.stderr)
