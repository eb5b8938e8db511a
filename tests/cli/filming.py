"""Generated footage of pendulums, with the troubles of real footage and a known truth."""

import subprocess
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

import numpy as np
from scipy.integrate import solve_ivp
from scipy.ndimage import gaussian_filter

G = 9.81


@dataclass
class Swinger:
    """Places and sizes are in pixels."""

    pivot: tuple = (320, 20)
    reach: float = 290
    length: float = 0.8
    angle: float = 0.42
    damping: float = 0.03
    radius: float = 8
    color: tuple = (70, 72, 84)
    shiny: bool = True
    held: float = 0
    head_start: float = 0

    def __post_init__(self):
        def rates(_, state):
            return [state[1], -G / self.length * np.sin(state[0]) - self.damping * state[1]]

        self.motion = solve_ivp(
            rates, (0, 70), [self.angle, 0], "DOP853", dense_output=True, rtol=1e-10, atol=1e-12
        ).sol

    def at(self, time):
        angle = self.motion(np.maximum(np.asarray(time) + self.head_start - self.held, 0))[0]
        way = np.stack([np.sin(angle), np.cos(angle)], -1)
        return np.array(self.pivot) + self.reach * way

    def hinge(self, _):
        return np.array(self.pivot)


@dataclass
class Studio:
    size: tuple = (640, 360)
    swingers: list = field(default_factory=lambda: [Swinger()])
    shutter: float = 1 / 60
    shadow: tuple | None = (13, 7)
    stand: bool = True
    hand: bool = True
    clock: bool = True
    noise: float = 2.5
    flicker: float = 0.02
    # A board in front of the pendulum: its left, top, right and bottom, and from when to when.
    board: tuple | None = None

    def __post_init__(self):
        self.random = np.random.default_rng(31)
        width, height = self.size
        self.scale = min(self.size) / 360
        y, x = np.mgrid[:height, :width] + 0.5
        mottle = gaussian_filter(self.random.normal(size=(height, width)), 3 * self.scale)
        light = (
            1 - 0.25 * np.hypot(x / width - 0.4, y / height - 0.3) + 0.02 * mottle / mottle.std()
        )
        self.wall = (light[..., None] * (205, 200, 182)).astype(np.float32)
        self.wall[int(0.95 * height) :] = (128, 98, 66)
        if self.stand:
            x, y = self.swingers[0].pivot
            self.bar(self.wall, (x + 3, y), (x + 3, 0.96 * height), 5 * self.scale, (96, 92, 90))
        if self.clock:
            self.dial = np.array([0.1 * width, 0.22 * height])
            self.bar(self.wall, self.dial, self.dial, 38 * self.scale, (245, 245, 240))
        self.grain = self.random.normal(0, self.noise, (height + 64, width + 64, 1)).astype("f4")

    @staticmethod
    def cover(picture, start, end, radius, softness=1.0):
        """A part of the picture, the share of each of its pixels that a round-ended bar covers."""
        start, end = np.asarray(start, float), np.asarray(end, float)
        sides = picture.shape[1::-1]
        low = np.clip(np.minimum(start, end) - radius - softness, 0, sides).astype(int)
        high = np.clip(np.maximum(start, end) + radius + softness + 1, 0, sides).astype(int)
        x = np.arange(low[0], high[0], dtype="f4")[None, :] + np.float32(0.5 - start[0])
        y = np.arange(low[1], high[1], dtype="f4")[:, None] + np.float32(0.5 - start[1])
        way = (end - start).astype("f4")
        along = np.clip((x * way[0] + y * way[1]) / max(way @ way, 1e-9), 0, 1)
        distance = np.hypot(x - along * way[0], y - along * way[1])
        share = np.clip((radius - distance) / softness + 0.5, 0, 1)
        return picture[low[1] : high[1], low[0] : high[0]], share[..., None], x, y

    def bar(self, picture, start, end, radius, color):
        part, share, _, _ = self.cover(picture, start, end, radius)
        part += share * (np.float32(color) - part)

    def bob(self, picture, swinger, place):
        radius = swinger.radius
        part, share, x, y = self.cover(picture, place, place, radius)
        color = np.float32(swinger.color)
        if swinger.shiny:
            glint = np.exp(-((x / radius + 0.35) ** 2 + (y / radius + 0.4) ** 2) / 0.07)
            color = color * (1 - 0.3 * (x + y)[..., None] / radius) + 230 * glint[..., None]
        part += share * (np.minimum(color, 255) - part)

    def picture(self, time):
        picture = self.wall.copy()
        (width, height), scale = self.size, self.scale
        if self.clock:
            tip = self.dial + 32 * scale * np.array([np.sin(2 * time), -np.cos(2 * time)])
            self.bar(picture, self.dial, tip, 2 * scale, (190, 30, 30))
        if self.hand:
            wave = np.array([25 * np.sin(2.3 * time), 14 * np.sin(1.1 * time + 1)])
            palm = np.array([0.9 * width, 0.4 * height]) + scale * wave
            self.bar(picture, palm, (1.2 * width, 0.3 * height), 15 * scale, (214, 150, 118))
            self.bar(picture, palm, palm - (30 * scale, -9 * scale), 5 * scale, (205, 140, 110))
        for swinger in self.swingers:
            self.bar(picture, swinger.hinge(time), swinger.at(time), 0.3, (90, 85, 80))
        self.expose(picture, time)
        if self.board and self.board[4] <= time < self.board[5]:
            left, top, right, bottom = self.board[:4]
            picture[top:bottom, left:right] = (150, 170, 190)
        picture *= 1 + self.flicker * np.sin(1.7 * time)
        x, y = self.random.integers(64, size=2)
        picture += self.grain[y : y + height, x : x + width] + 0.5
        return np.clip(picture, 0, 255, out=picture).astype(np.uint8)

    def expose(self, picture, time):
        """The mean of moments while the shutter is open, which are centred on the frame's time."""
        moments = time + self.shutter * np.linspace(-7 / 16, 7 / 16, 8)
        paths = np.array([swinger.at(moments) for swinger in self.swingers])
        margin = 2 * max(swinger.radius for swinger in self.swingers) + np.abs(self.shadow or 0) + 8
        low = np.clip(paths.min((0, 1)) - margin, 0, self.size).astype(int)
        high = np.clip(paths.max((0, 1)) + margin, 0, self.size).astype(int)
        part = picture[low[1] : high[1], low[0] : high[0]]
        total = np.zeros_like(part)
        for places in paths.swapaxes(0, 1) - low:
            moment = part.copy()
            for swinger, place in zip(self.swingers, places, strict=True):
                if self.shadow:
                    spot = place + self.shadow
                    under, share, _, _ = self.cover(moment, spot, spot, 1.1 * swinger.radius, 4)
                    under *= 1 - 0.35 * share
            for swinger, place in zip(self.swingers, places, strict=True):
                self.bob(moment, swinger, place)
            total += moment
        part[:] = total / len(moments)


def uneven_times(count, rate=30):
    """A phone's: they wander, and a frame is dropped now and then. They are whole 600ths."""
    random = np.random.default_rng(5)
    steps = 600 // rate + random.integers(-2, 3, count - 1)
    steps[random.random(count - 1) < 0.03] *= 2
    return np.concatenate([[0], np.cumsum(steps)]) / 600


H264 = "-c:v libx264 -preset veryfast -crf 21 -pix_fmt yuv420p -g 30"
HEVC_10 = "-c:v libx265 -preset ultrafast -crf 20 -pix_fmt yuv420p10le -x265-params log-level=none"


def film(path, studio, times, repeated=(), turn=0, codec=H264, slowness=1, flags=()):
    """`turn` is the rotation tag, in degrees anticlockwise. Each frame in `repeated` shows the
    picture of the one before."""
    path, (width, height) = Path(path), studio.size
    if turn % 180:
        width, height = height, width
    raw = path.with_name("unturned" + path.suffix) if turn else path
    # Each frame's time is picked from a balanced tree of tests, since FFmpeg limits their depth.
    ticks = np.round(np.asarray(times) * slowness * 600).astype(int)

    def stamp(first, end):
        if len(set(np.diff(ticks[first:end]))) < 2:
            return f"{ticks[first]}+(N-{first})*{ticks[min(first + 1, end - 1)] - ticks[first]}"
        middle = (first + end) // 2
        return f"if(lt(N,{middle}),{stamp(first, middle)},{stamp(middle, end)})"

    rate = Fraction(600, int(np.median(np.diff(ticks))))
    command = f"ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {rate} -i -"
    command += f" -fps_mode passthrough -enc_time_base 1:600 {codec}"
    stamps = ["-vf", f"settb=1/600,setpts='{stamp(0, len(ticks))}'"]
    with subprocess.Popen(
        [*command.split(), *stamps, *flags, raw], stdin=subprocess.PIPE
    ) as ffmpeg:
        for number, time in enumerate(times):
            if number not in repeated:
                picture = np.rot90(studio.picture(time), -turn // 90).tobytes()
            ffmpeg.stdin.write(picture)
    assert ffmpeg.returncode == 0
    if turn:
        tag_rotation(raw, path, turn)
    return path


def tag_rotation(source, target, turn):
    """Writes the matrix of the track's header, since FFmpeg's flag for it differs by version."""
    data = bytearray(source.read_bytes())
    at = data.rindex(b"tkhd") + 44
    cos, sin = (round(65536 * f(np.radians(turn))) for f in (np.cos, np.sin))
    data[at : at + 20] = np.array([cos, -sin, 0, sin, cos], ">i4").tobytes()
    target.write_bytes(data)
    source.unlink()


def shipped_studio():
    """Of scenes/filmed/swing.mp4, which running this file makes again."""
    swinger = Swinger((480, 34), 420, angle=0.38, radius=15, color=(176, 48, 40), held=1)
    return Studio((960, 540), [swinger], shadow=(30, 14), noise=0, flicker=0, hand=False)


if __name__ == "__main__":
    film(
        Path(__file__).parents[2] / "scenes/filmed/swing.mp4",
        shipped_studio(),
        np.arange(390) / 30,
        codec="-c:v libx264 -preset veryslow -crf 25 -pix_fmt yuv420p -g 130",
    )
