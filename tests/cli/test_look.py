"""A museum's own colors, logo, font and objects, as they come out on the screen."""
import io
import shutil
import subprocess

import numpy
from PIL import Image

from harness import ROOT, Case, differing, kmslight, render

SVG = ('<svg xmlns="http://www.w3.org/2000/svg" {}><style>.a {{ fill: #e01010 }}</style>'
       '<rect class="a" width="30" height="10"/></svg>')


def font_file(pattern):
    return subprocess.check_output(["fc-match", "-f", "%{file}", pattern], text=True)


class Look(Case):
    def draw(self, text, *arguments, size="800x480"):
        return render("--exhibit", self.write("a.ini", text), *arguments, size=size)

    def check(self, text, status=0):
        return kmslight("check", self.write("a.ini", text), status=status)

    def test_a_light_background_has_dark_text_and_a_dark_stage(self):
        picture = self.draw("[display]\nbackground = #fff\naccent = #00695c", "--scene", "spotlight")
        self.assertEqual(tuple(picture[470, 790]), (255, 255, 255))
        self.assertLess(picture[5, 400].max(), 70)
        panel = picture[:, 430:].reshape(-1, 3)
        self.assertGreater((panel.max(axis=1) < 40).sum(), 500)
        self.assertGreater((panel == (0, 0x69, 0x5c)).all(axis=1).sum(), 200)
        same = self.draw("background = 1, 1, 1\n[display]\naccent = #00695C", "--scene", "spotlight")
        self.assertEqual(differing(picture, same), 0)

    def test_check_says_when_a_color_had_to_change(self):
        self.assertRegex(self.check("[display]\nbackground = #fff\ntext-color = #aaa").stderr,
                         r"a.ini:3: warning: text-color has a contrast of only 2.3:1 on the background #ffffff")
        self.assertIn("a.ini:2: warning: accent", self.check("[display]\naccent = #001").stderr)
        self.assertEqual(self.check("[display]\nbackground = #fff\ntext-color = #555\naccent = #f90").stderr, "")

    def test_a_logo_keeps_its_shape_and_its_holes(self):
        file = io.BytesIO()
        large = Image.new("RGBA", (3000, 2000))
        large.paste("#e01010", (0, 0, 3000, 1000))
        large.save(file, "png")
        logos = {"a.png": file.getvalue(), "b.svg": SVG.format('viewBox="0 0 30 20"'),
                 "c.SVG": "\ufeff<?xml version='1.0'?>\r\n" + SVG.format('width="3cm" height="2cm" viewBox="0 0 30 20"')}
        for name, content in logos.items():
            self.write(name, content)
            for size in ("800x480", "480x800"):
                with self.subTest(name, size=size):
                    picture = self.draw(f"[display]\nlogo = {name}\nbackground = #fff\n[scene a]\ncolor = 0,0,1", size=size)
                    ys, xs = numpy.nonzero(abs(picture - (0xe0, 0x10, 0x10)).max(axis=2) < 8)
                    self.assertAlmostEqual(numpy.ptp(xs) / numpy.ptp(ys), 3, delta=0.25)
                    self.assertLess(ys.min(), 30)
                    self.assertEqual(tuple(picture[ys.max() + 8, xs.min() + 8]), (255, 255, 255))

    def test_a_logo_that_cannot_be_read_is_named(self):
        self.write("a.svg", "<svg><rect></svg>")
        self.assertRegex(self.check("[display]\nlogo = a.svg", 2).stderr, "a.ini:2: .*a.svg: cannot be decoded")

    def test_an_svg_reads_no_other_file(self):
        Image.new("RGB", (8, 8), "#e01010").save(self.folder / "secret.png")
        self.write("a.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><image width="8" height="8" '
                            f'href="file://{self.folder}/secret.png"/><image width="8" height="8" href="secret.png"/></svg>')
        picture = self.draw("[display]\nlogo = a.svg\n[scene a]\ncolor = 0,0,1")
        self.assertEqual((abs(picture - (0xe0, 0x10, 0x10)).max(axis=2) < 8).sum(), 0)

    def test_a_font_file_brings_its_family_and_needs_no_installing(self):
        text = "[scene a]\ntitle = Bold words\ncaption = Plain and *slanted* words\n[display]\n"
        installed = self.draw(text)
        for style in ("regular", "semibold", "italic"):
            shutil.copy(font_file(f"Inter:{style}"), self.write(f"fonts/{style}.OTF", ""))
        # With no font installed at all, only those files can give that picture.
        env = {"FONTCONFIG_FILE": str(self.write("none.conf", f"<fontconfig><cachedir>{self.folder}</cachedir></fontconfig>"))}
        own = render("--exhibit", self.write("a.ini", text + "font = fonts\\regular.otf"), size="800x480", env=env)
        self.assertLess(differing(own, installed, by=128), 50)
        self.assertGreater(differing(self.draw(text + f"font = {font_file('MotoyaLCedar')}"), installed, by=128), 500)

    def test_a_font_file_that_is_none_is_named(self):
        self.write("a.ttf", "not a font")
        self.assertRegex(self.check("[display]\nfont = a.ttf", 2).stderr, "a.ini:2: .*a.ttf: it is not a font")
        self.assertIn("b.otf: No such file", self.check("[display]\nfont = b.otf", 2).stderr)

    def test_an_objects_color_takes_the_place_of_its_own(self):
        self.write("red.obj", "v -1 -1 0 1 0 0\nv 1 -1 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3\n")
        for lines, channel in (("", 0), ("color = 0, 1, 0", 1)):
            picture = self.draw(f"[object a]\nmesh = red.obj\n{lines}", "--scene", "phong", "--no-text", size="160x120")
            self.assertEqual(picture[70, 80].argmax(), channel)

    def test_each_objects_model_is_checked(self):
        faults = self.check("[object a]\nmesh = cube\n[object b]\nmesh = lost.glb", 2).stderr
        self.assertRegex(faults, "a.ini:4: .*lost.glb")

    def test_check_names_the_line_of_a_text_that_is_cut_short(self):
        long = "A few more words. " * 150
        for lines, number in ((f"[scene a]\ncaption = {long}", 2), (f"[scene a]\ntitle = {long}", 2),
                              (f"[object a]\nmesh = cube\ncaption = Short\ncaption.fr = {long}", 4),
                              (f"[scene a]\npresets = p\n[preset p]\ncaption = {long}", 4)):
            with self.subTest(lines[:40]):
                self.assertRegex(self.check(lines).stderr,
                                 rf"^\S+a.ini:{number}: warning: this text is cut short.* 800x480;.*\n$")
        own_screen = f"[scene a]\ncaption = {long}\n[display]\nrotate = 90\nmode = "
        self.assertEqual(self.check(own_screen + "1920x1080").stderr, "")
        self.assertIn("on a screen of 240x320; shorten it\n", self.check(own_screen + "320x240").stderr)

    def test_the_example_is_whole_in_both_languages(self):
        done = kmslight("check", ROOT / "board/examples/museum.ini")
        self.assertEqual((done.stderr, "not translated" in done.stdout), ("", False))
        self.assertIn("objects: teapot, knot, ring; languages: en, fr", done.stdout)

    def test_the_built_in_translations_are_whole_and_have_their_glyphs(self):
        done = self.check("languages = en, zh, fr, de, es, ja")
        self.assertEqual((done.stderr, len(done.stdout.splitlines())), ("", 1))

    def test_a_translation_can_be_printed_and_corrected(self):
        ours = kmslight("example", "de").stdout.replace("Phong Shading", "Nach Phong")
        pictures = [self.draw(f"languages = de\n{text}", "--scene", "phong") for text in ("", ours)]
        self.assertGreater(differing(*pictures), 100)
        self.assertEqual(self.check(f"languages = de\n{ours}").stderr, "")
