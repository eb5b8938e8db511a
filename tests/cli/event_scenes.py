"""Pendulums with events, for typed_scenes.write."""

G = 9.80665
STRING = {"name": "s", "lengths": [1], "links": "string", "angles_deg": [-50]}
BALL = {
    "name": "ball",
    "coordinates": ["y"],
    "parameters": {"e": 0.5},
    "start": {"y": 1},
    "bob": [{"mass": 2, "at": [0, "y"]}],
    "event": [{"name": "bounce", "when": "y", "set": {"y_dot": "-e * y_dot"}}],
}


def cradle(*angles, gap=0, **keys):
    """Balls of radius 0.05 m in a row, and the collision between them."""
    balls = [
        {
            "name": f"b{i}",
            "lengths": [1],
            "angles_deg": [angle],
            "pivot": [(0.1 + gap) * i, 0],
            **keys,
        }
        for i, angle in enumerate(angles)
    ]
    return balls, {"between": [ball["name"] for ball in balls], "radius": 0.05}


def of(rows, name):
    return rows[rows["pendulum"] == name]
