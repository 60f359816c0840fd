"""A formula in LaTeX, typeset as SVG."""

from functools import lru_cache

from engine.text import InputError, _

INK = "#010203"  # to be replaced by the theme's


@lru_cache(maxsize=64)
def typeset(latex: str) -> str:
    import ziamath

    ziamath.config.svg2 = False  # Qt draws no <symbol>
    try:
        return str(ziamath.Latex(latex, color=INK).svg())
    except Exception as error:
        raise InputError(
            _("The formula “{maths}” cannot be typeset ({cause}).", maths=latex, cause=type(error).__name__)
        ) from None
