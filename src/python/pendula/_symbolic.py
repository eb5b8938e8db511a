"""SymPy's expressions in Pendula's language. This is imported only by someone who has SymPy."""

from typing import Any

import sympy

from pendula._errors import SceneError

_FUNCTIONS = {
    "Abs",
    "Max",
    "Min",
    "acos",
    "asin",
    "atan",
    "atan2",
    "cos",
    "exp",
    "floor",
    "log",
    "sign",
    "sin",
    "tan",
    "tanh",
}
_JOINTS = {"Add": " + ", "And": " and ", "Or": " or "}
_IN_OTHER_WORDS = {
    "sinh": "(exp({0}) - exp(-({0}))) / 2",
    "cosh": "(exp({0}) + exp(-({0}))) / 2",
    "sec": "1 / cos({0})",
    "csc": "1 / sin({0})",
    "cot": "1 / tan({0})",
    "ceiling": "-floor(-({0}))",
    "Mod": "({0}) - ({1}) * floor(({0}) / ({1}))",
    "Heaviside": "if(({0}) == 0, {1}, ({0}) > 0)",
    "Not": "not ({0})",
    "Pi": "pi",
    "Exp1": "exp(1)",
    "BooleanTrue": "1",
    "BooleanFalse": "0",
}


def _name(name: str) -> str:
    r"""`\theta_{1}` is theta_1."""
    return name.translate({ord(mark): None for mark in "\\{}"})


def _operand(term: Any, key: str) -> str:
    text = written(term, key)
    is_call = type(term).__name__ in _FUNCTIONS
    return text if is_call or text.replace(".", "").replace("_", "").isalnum() else f"({text})"


def _product(term: Any, key: str) -> str:
    if term.could_extract_minus_sign() and term.as_coeff_Mul()[0].is_negative:
        return "-" + (written(-term, key) if (-term).is_Mul else _operand(-term, key))
    above, below = sympy.fraction(term, exact=True)
    if below != 1:
        top = written(above, key) if above.is_Mul else _operand(above, key)
        return f"{top} / {_operand(below, key)}"
    return " * ".join(_operand(factor, key) for factor in term.args)


def _choice(pieces: Any, key: str) -> str:
    (value, condition), *rest = pieces
    if condition == sympy.true:
        return written(value, key)
    if not rest:
        raise SceneError(f"'{key}' has a Piecewise that does not end with the condition True")
    return f"if({written(condition, key)}, {written(value, key)}, {_choice(rest, key)})"


def written(term: Any, key: str) -> str:
    """A function of time is its name, and its derivative is that name with _dot."""
    kind = type(term).__name__
    if isinstance(term, sympy.Symbol):
        return _name(term.name)
    if isinstance(term, sympy.core.function.AppliedUndef) and [a.is_Symbol for a in term.args] == [
        True
    ]:
        return _name(kind)
    if (
        kind == "Derivative"
        and term.derivative_count <= 2
        and set(term.expr.args) == set(term.variables)
    ):
        return written(term.expr, key) + ("_dot", "_ddot")[term.derivative_count - 1]
    if isinstance(term, sympy.Rational):
        return str(term)
    if isinstance(term, sympy.Float):
        return repr(float(term))
    if kind == "Mul":
        return _product(term, key)
    if kind == "Pow":
        if term.exp == sympy.S.Half:
            return f"sqrt({written(term.base, key)})"
        if term.exp.is_Number and term.exp.is_negative:
            return f"1 / {_operand(term.base**-term.exp, key)}"
        return f"{_operand(term.base, key)}^{_operand(term.exp, key)}"
    if kind == "Piecewise":
        return _choice(term.args, key)
    if getattr(term, "is_Relational", False):
        return f"{_operand(term.lhs, key)} {term.rel_op} {_operand(term.rhs, key)}"
    if kind in _JOINTS:
        parts = (
            written(a, key) if kind == "Add" and (a.is_Mul or a.is_Pow) else _operand(a, key)
            for a in term.args
        )
        return _JOINTS[kind].join(parts).replace(" + -", " - ")
    if kind in _FUNCTIONS:
        return f"{kind.lower()}({', '.join(written(a, key) for a in term.args)})"
    if kind in _IN_OTHER_WORDS:
        return _IN_OTHER_WORDS[kind].format(*(written(a, key) for a in term.args))
    raise SceneError(f"'{key}' has {term}, which Pendula's expressions cannot say")
