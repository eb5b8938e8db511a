from pathlib import Path

import numpy as np
import pytest
from decoding import frames, probe


def render_parts(pendula, suffix, *flags):
    parts = [f"p{i}.{suffix}" for i in (1, 2, 3)]
    for i, part in enumerate(parts, 1):
        pendula("render", "s.toml", *flags, "--part", f"{i}/3", "-o", part)
    return parts


@pytest.mark.parametrize(("suffix", "flags"), [("mp4", []), ("webm", ["-t"]), ("mov", ["-t"])])
def test_parts_join_without_encoding_again(pendula, suffix, flags):
    parts = render_parts(pendula, suffix, "--fps", 29.97, *flags)
    pendula("join", *reversed(parts), "-o", f"v.{suffix}")
    joined = frames(f"v.{suffix}")
    assert len(joined) == 75
    assert (joined == np.concatenate([frames(part) for part in parts])).all()
    assert joined[0, 0, 0, 3] == (0 if flags else 255)
    info = probe(f"v.{suffix}")
    assert info["streams"][0]["r_frame_rate"] == "30000/1001"
    assert info["streams"][0]["color_space"] == "bt709"
    assert float(info["format"]["duration"]) == pytest.approx(75 / 29.97, abs=0.002)


@pytest.mark.parametrize("suffix", ["mp4", "webm"])
def test_join_names_what_is_wrong(pendula, suffix):
    one, two, three = render_parts(pendula, suffix)
    output, odd = Path(f"v.{suffix}"), f"odd.{suffix}"

    def refusal(*parts):
        message = pendula("join", *parts, "-o", output, status=2).stderr
        assert not output.exists()
        return message

    assert "part 2/3 is missing" in refusal(one, three)
    assert f"part 3/3 is repeated: {three}" in refusal(one, two, three, three)
    for flags in (["--set", "title.text=Other"], ["--effort", "best"], ["--fps", 25]):
        pendula("render", "s.toml", *flags, "--part", "1/3", "-o", odd)
        assert f"{odd} is from another scene" in refusal(odd, two, three)
    pendula("render", "s.toml", "-o", odd)
    assert f"{odd} was not written by" in refusal(one, two, three, odd)
    whole = Path(two).read_bytes()
    for keep in (0, 300, len(whole) // 2, len(whole) - 100):
        Path(two).write_bytes(whole[:keep])
        message = refusal(one, two, three)
        assert two in message
        assert "truncated" in message
    pendula("render", "s.toml", "--part", "2/3", "--threads", 1, "-o", two)
    pendula("join", one, two, three, "-o", output)
    assert len(frames(output)) == 75


def test_parts_of_two_formats_are_refused(pendula):
    one, two, _ = render_parts(pendula, "webm")
    pendula("render", "s.toml", "--part", "3/3", "-o", "p3.mov")
    done = pendula("join", one, two, "p3.mov", "-o", "v.webm", status=2)
    assert "p3.mov is from another scene, or other settings" in done.stderr
