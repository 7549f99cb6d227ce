"""Clips, the stage alone, and what becomes of the output file."""
import json
import os
import resource
import signal
import subprocess

import numpy

from harness import GLES2, KMSLIGHT, Case, differing, kmslight, pixels, psnr, render, sets

SIZE = "160x96"
SWINGING = "[scene a]\nshading = phong\nmesh = sphere\nspeed = 0\nsweep.light.yaw = -80, 60\nlight.yaw = -10\n"


def probe(path):
    return json.loads(subprocess.check_output(
        ["ffprobe", "-v", "error", "-show_streams", "-show_format", "-of", "json", f"file:{path}"]))


def frames(path):
    stream = probe(path)["streams"][0]
    raw = subprocess.check_output(["ffmpeg", "-v", "error", "-i", f"file:{path}", "-fps_mode", "passthrough", "-sws_flags",
                                   "accurate_rnd+full_chroma_int", "-pix_fmt", "rgb24", "-f", "rawvideo", "-"])
    return numpy.frombuffer(raw, numpy.uint8).reshape(-1, stream["height"], stream["width"], 3).astype(int)


class ClipCase(Case):
    def clip(self, name, *arguments, size=SIZE, **options):
        return kmslight("render", "--size", size, "--output", name, *arguments, cwd=self.folder, **options)

    def film(self, *arguments, **options):
        self.clip("film.gif", *arguments, **options)
        return frames(self.folder / "film.gif")

    def assert_most_like(self, frame, right, *wrong):
        self.assertGreater(psnr(frame, right), 33)
        for other in wrong:
            self.assertGreater(psnr(frame, right), psnr(frame, other) + 3)


class Clips(ClipCase):
    def test_each_kind_has_its_codec_its_length_and_the_stills_colors(self):
        scene = ["--bare", *sets("mesh=cube", "background=#330a28", "speed=45")]
        still = [render(*scene, "--after", after, size=SIZE) for after in (0, 0.8)]
        for name, codec, rate in (("a.mp4", "h264", 30), ("a.WebM", "vp9", 30), ("a.gif", "gif", 25)):
            with self.subTest(name):
                progress = self.clip(name, "--seconds", 1, *scene).stderr.splitlines()
                self.assertEqual(len(progress), 10)
                self.assertIn(f"frame {rate} of {rate}, 100%", progress[-1])
                facts, film = probe(self.folder / name), frames(self.folder / name)
                self.assertEqual((facts["streams"][0]["codec_name"], float(facts["format"]["duration"]), len(film)),
                                 (codec, 1, rate))
                self.assertLessEqual(abs(film[0, 2, 2] - still[0][2, 2]).max(), 3)
                for frame, right, wrong in ((film[0], *still), (film[rate * 4 // 5], *reversed(still))):
                    self.assertGreater(psnr(frame, right), max(psnr(frame, wrong) + 3, 28))

    def test_sweeps_play_and_come_back(self):
        exhibit = ["--exhibit", self.write("a.ini", SWINGING), "--scene", "a", "--no-text"]
        film = self.film("--seconds", 5, "--fps", 10, *exhibit, env=GLES2)
        home, high, low = (render(*exhibit, *sets(f"light.yaw={yaw}"), size=SIZE, env=GLES2) for yaw in (-10, 60, -80))
        for index, right, *wrong in ((0, home, high, low), (16, high, home, low), (34, low, home, high), (49, home, low)):
            self.assert_most_like(film[index], right, *wrong)

    def test_what_the_command_line_sets_or_pauses_stays(self):
        exhibit = ["--exhibit", self.write("a.ini", SWINGING), "--scene", "a", "--no-text"]
        for arguments in (sets("light.yaw=30"), ["--press", "set:light.yaw=30"], ["--press", "pause", *sets("speed=30")]):
            film = self.film("--seconds", 2, "--fps", 2, *exhibit, *arguments)
            self.assertEqual([differing(film[0], frame, by=0) for frame in film], [0] * 4, arguments)

    def test_a_long_clip_stays_in_its_scene_unless_the_tour_has_begun(self):
        exhibit = ["--exhibit", self.write("a.ini", "[exhibit]\nscenes = a, b, c\nidle = 2\ntour = 2\n"
                                                    "[scene a]\nbackground = #300000\n[scene b]\nbackground = #003000\n"
                                                    "[scene c]\nbackground = #000030\n"), *sets("room=no"), "--no-text"]
        for arguments, scenes in ((["--scene", "b"], "bbbbbb"), (["--after", 2], "aabbcc"), (["--after", 4], "bbccaa"),
                                  (["--every-scene", "--after", 4], "aabbcc"), (["--every-scene"], "aabbcc")):
            film = self.film("--seconds", 6, "--fps", 1, *exhibit, *arguments)
            self.assertEqual("".join("abc"[frame[0, 0].argmax()] for frame in film), scenes, arguments)

    def test_a_gif_has_the_colors_of_all_its_scenes(self):
        colors = [(12 * (i % 5), 12 * (i // 5 % 4), 48 * (i // 20)) for i in range(40)]
        text = "".join(f"[scene s{i}]\nbackground = #{bytes(color).hex()}\n" for i, color in enumerate(colors))
        exhibit = self.write("a.ini", f"[exhibit]\nscenes = {', '.join(f's{i}' for i in range(40))}\n{text}")
        film = self.film("--seconds", 40, "--fps", 1, "--every-scene", "--exhibit", exhibit, "--no-text",
                         *sets("room=no", "mesh=cube", "shading=flat"), size="32x16")
        self.assertLessEqual(abs(film[:, 0, 0] - colors).max(), 4)

    def test_a_shader_gets_the_clips_time(self):
        shader = self.write("a.frag", "uniform float uTime; void main() { gl_FragColor = vec4(vec3(uTime / 4.0), 1); }")
        film = self.film("--seconds", 2, "--fps", 2, "--after", 1, "--bare", *sets("mesh=sphere", f"fragment={shader}"))
        self.assertLessEqual(abs(film[:, 48, 80, 0] - [64, 96, 128, 159]).max(), 4)

    def test_no_text_leaves_the_stage_alone(self):
        files = [self.write(f"{i}.ini", f"[scene a]\nshading = phong\ntitle = {words}\ncaption = {words}\n")
                 for i, words in enumerate(("One", "Quite different words " * 9))]
        one, other = (render("--exhibit", file, "--scene", "a", "--no-text", *sets("room=no", "mesh=sphere")) for file in files)
        self.assertEqual(differing(one, other, by=0), 0)
        columns = numpy.nonzero((one[..., 0] > one[..., 2] + 10).any(axis=0))[0]
        self.assertAlmostEqual((columns[0] + columns[-1]) / 2, 160, delta=16)

    def test_what_cannot_be_made_is_refused_with_a_cause(self):
        for name, arguments, words in (
                ("a.avi", "--seconds 1", ".mp4, .webm or .gif"), ("a.jpg", "", '".jpg"'), ("a", "--seconds 1", ".mp4"),
                ("a.png", "--seconds 1", "for a clip"), ("a.png", "--fps 9", "for a clip"), ("a.mp4", "", "--seconds N"),
                *(("a.mp4", f"--seconds={seconds}", "above 0") for seconds in (0, -1, "nan", "2,5", "3s", 3601, "")),
                *(("a.gif", f"--seconds 1 --fps {rate}", "1 to 50") for rate in (0, 60, 12.5, "1e30")),
                ("a.mp4", "--seconds 1 --size 161x96", "162x96"), ("a.gif", "--seconds 3 --every-scene", "a second for each"),
                ("a.gif", "--seconds 1 --set mesh=absent.obj", "No such file")):
            with self.subTest(name=name, arguments=arguments):
                self.assertIn(words, self.clip(name, *arguments.split(), status=2).stderr)
        self.assertEqual(os.listdir(self.folder), [])


class Files(ClipCase):
    SHORT = ["--bare", "--seconds", 0.1]

    def setUp(self):
        super().setUp()
        (self.folder / "tmp").mkdir()
        self.env = {"TMPDIR": str(self.folder / "tmp")}

    def assert_untouched(self, path):
        self.assertEqual(path.read_text(), "old")
        self.assertEqual(sorted(self.folder.rglob("*")), sorted([path, self.folder / "tmp"]))

    def test_a_name_is_only_a_name(self):
        names = ["-y.gif", "pipe:1.gif", "concat:a|b.webm", "%03d $(x) 'é'.mp4"]
        for name in names:
            self.assertEqual(self.clip(name, *self.SHORT, env=self.env).stdout, "")
            self.assertEqual(len(frames(self.folder / name)), 3)
        self.assertCountEqual(os.listdir(self.folder), [*names, "tmp"])

    def test_a_link_stays_a_link_and_a_private_file_private(self):
        self.write("real", "old").chmod(0o600)
        (self.folder / "a.png").symlink_to("real")
        self.clip("a.png", "--bare")
        self.assertTrue((self.folder / "a.png").is_symlink())
        self.assertEqual((self.folder / "real").stat().st_mode & 0o777, 0o600)
        self.assertEqual(pixels(self.folder / "real").shape, (96, 160, 3))

    def test_a_picture_can_go_to_an_open_file(self):
        with open(self.folder / "out", "w+b") as file:
            subprocess.run([KMSLIGHT, "render", "--bare", "--size", SIZE, "--output", "/dev/stdout"], stdout=file, check=True)
            self.assertEqual(pixels(file).shape, (96, 160, 3))

    def test_a_place_that_cannot_be_written_is_named_before_any_drawing(self):
        (self.folder / "b.gif").mkdir()
        for name, words in (("none/a.gif", "No such file or directory"), ("b.gif", "is a folder, not a file")):
            self.assertEqual(self.clip(name, "--seconds", 3600, status=1).stderr, f"{name}: {words}\n")

    def test_without_ffmpeg_it_says_how_to_get_it(self):
        old = self.write("a.mp4", "old")
        self.assertIn("apt install ffmpeg", self.clip(old, *self.SHORT, env={"PATH": str(self.folder)}, status=1).stderr)
        self.assert_untouched(old)

    def test_a_full_disk_keeps_the_old_file(self):
        def limit():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (600, 600))
        for name, arguments in (("a.png", []), ("a.mp4", self.SHORT), ("a.webm", self.SHORT), ("a.gif", ["--seconds", 2])):
            with self.subTest(name):
                old = self.write(name, "old")
                done = self.clip(name, *arguments, env={**self.env, "MESA_SHADER_CACHE_DISABLE": "true"},
                                 preexec_fn=limit, status=1)
                self.assertIn("File too large" if name == "a.png" else "nothing was written", done.stderr)
                self.assert_untouched(old)
                old.unlink()

    def test_being_killed_keeps_the_old_file(self):
        old = self.write("a.mp4", "old")
        with subprocess.Popen([KMSLIGHT, "render", "--bare", "--size", "16x16", "--seconds", "200", "--output", old],
                              stderr=subprocess.PIPE, env={**os.environ, **self.env}) as process:
            self.assertIn(b"10%", process.stderr.readline())
            process.kill()
            process.stderr.read()  # until ffmpeg has gone too
        self.assert_untouched(old)
