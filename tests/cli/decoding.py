"""Reads what Pendula wrote, with other programs' decoders."""

import json
import re
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image


def probe(file):
    command = ["ffprobe", "-v", "error", "-count_packets", "-show_streams"]
    command += ["-show_format", "-of", "json", Path(file).absolute()]
    return json.loads(subprocess.check_output(command))


def ffmpeg(file, *output):
    # FFmpeg's own VP9 decoder drops the alpha.
    decoder = ["-c:v", "libvpx-vp9"] if str(file).endswith(".webm") else []
    command = ["ffmpeg", "-v", "error", "-xerror", *decoder]
    return subprocess.check_output([*command, "-i", Path(file).absolute(), *output, "-"])


def frames(file):
    """Every frame as RGBA, converted as the file's own tags say."""
    flags = ["-sws_flags", "bilinear+accurate_rnd+full_chroma_int", "-fps_mode", "passthrough"]
    data = ffmpeg(file, *flags, "-f", "image2pipe", "-c:v", "pam", "-pix_fmt", "rgba")
    header = re.match(rb"P7\nWIDTH (\d+)\nHEIGHT (\d+)\n.*?ENDHDR\n", data, re.DOTALL)
    shape = (int(header[2]), int(header[1]), 4)
    image = np.dtype([("header", np.uint8, header.end()), ("pixels", np.uint8, shape)])
    return np.frombuffer(data, image)["pixels"].astype(np.int16)


def picture(file):
    return np.asarray(Image.open(file).convert("RGBA")).astype(np.int16)


def sequence(folder):
    return np.array([picture(file) for file in sorted(Path(folder).glob("*.png"))])


def on_black(rgba):
    return rgba[..., :3] * (rgba[..., 3:] / 255)


def psnr(a, b):
    return 10 * np.log10(255**2 / np.mean((on_black(a) - on_black(b)) ** 2))


def near(mask, pixels):
    for axis in (0, 1):
        for _ in range(pixels):
            mask = mask | np.roll(mask, 1, axis) | np.roll(mask, -1, axis)
    return mask


def pitch_of(samples):
    """In Hz, of one channel at 48 kHz."""
    return np.argmax(np.abs(np.fft.rfft(samples, 48000)))


def everything_here():
    return sorted(str(path) for path in Path().rglob("*"))
