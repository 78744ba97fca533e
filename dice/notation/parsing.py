"""From what a player typed to an expression and a comment."""

import re
import string
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from dice.notation import limits
from dice.notation.errors import NotationError
from dice.notation.expression import Bracketed, Chain, Expression, Labelled, Negated
from dice.notation.modifiers import read_dice

_COMPARISON = r"(?:[<>]=?|[=≤≥])"
_NAME = r"(?:!!?|xo?|[a-z]{1,2}(?![a-z]))"

# After a space, these carry the roll on. Anything else starts the comment.
_MORE_NOTATION = "|".join(
    [
        r"[-+*\/^%<>=≤≥)\[]",  # an operator or a label
        r"\(*[-.]?\d+[dkx]?(?![^\W_]|-[a-z])",  # a number, though not `2nd` or `10-foot`
        r"\(*\d*d(?:\d|%|f\b)",  # dice, though not `damage`
        rf"(?:[kdp][hl]|r[ora]|i[er]|xo|cs|[kdxretf]) ?{_COMPARISON}? ?\d",  # `k3`, not `kick`
        r"(?:[kdp][hl]|ie|xo|[kx])(?:$|[ +*\/)\[]|-[\d(])",  # `kh`, but not `x-ray`
    ]
)

_GRAMMAR = rf"""
    start: _COMMAND? sum [COMMENT]
    ?sum: product (SIGN product)*
    ?product: signed (FACTOR signed)*
    ?signed: labelled | SIGN labelled
    ?labelled: atom LABEL?
    ?atom: DICE MODIFIER* -> dice
         | NUMBER -> number
         | "(" sum ")" -> bracketed

    _COMMAND: /[\/!]?r(?:oll)?/
    DICE.2: /\d*d(?:\d+|%|f)/
    MODIFIER: / x \d+|(?! !) ?(?:{_NAME}(?:{_COMPARISON} ?\d+|\d*)|{_COMPARISON} ?\d+)/
    NUMBER: /\d+/
    SIGN: /[-+]/
    FACTOR: /[*\/]/
    LABEL: /\[[^\[\]]*\]/
    COMMENT.3: /[.,:;]? (?!{_MORE_NOTATION}).+|\.$/
    %ignore " "
"""

# Dice or arithmetic in an unmarked comment were probably meant to count.
_STRAY_NOTATION = re.compile(
    r"\b\d*d(?:\d+(?:\b|[kdxr])|%)|\b\d+df\b"  # dice
    r"|(?:[+*]| [-/]) ?\d+\b"  # arithmetic, though not `room 2-3` or `in 1/2 cover`
    r"|^!(?:\d+\b| ?[-+*/<>=≤≥])"  # an explosion that came adrift from its dice
)

# Control characters, lone surrogates, and the invisible marks that come along with pasted text.
_INVISIBLE = re.compile("[\0-\x08\x0e-\x1b\x7f\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")

# One character for one, so that a position in the folded text finds the original.
_FOLD = {
    **{ord(char) + 0xFEE0: char.lower() for char in map(chr, range(0x21, 0x7F))},  # full width
    **{ord(letter): letter.lower() for letter in string.ascii_uppercase},
    **dict.fromkeys(map(ord, "−‐‑‒–—―﹣➖"), "-"),
    **dict.fromkeys(map(ord, "×✕✖∗⋅"), "*"),
    **dict.fromkeys(map(ord, "÷∕➗"), "/"),
    ord("➕"): "+",
}


def parse(text: str) -> tuple[Expression, str]:
    """Read a roll and its comment, or raise NotationError."""
    limits.check_length(text)
    text = " ".join(_INVISIBLE.sub("", text).split())
    try:
        body, comment = _parser().parse(text.translate(_FOLD)).children
    except UnexpectedInput as error:
        raise NotationError(_explain(error, text)) from None
    expression = _build(body, text, depth=0)
    limits.check_expression(expression)
    return expression, _read_comment(comment, text) if isinstance(comment, Token) else ""


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


def _build(node: Tree[Token] | Token, text: str, depth: int) -> Expression:
    match node:
        case Tree(data="number", children=[Token() as digits]):
            return limits.read_number(digits)
        case Tree(data="dice", children=[dice, *modifiers]):
            return read_dice(str(dice), map(str, modifiers))
        case Tree(data="bracketed", children=[inner]):
            if depth == limits.MAX_NESTING:
                raise NotationError(f"Brackets nest too deeply. Use up to {depth} levels.")
            return Bracketed(_build(inner, text, depth + 1))
        case Tree(data="labelled", children=[inner, Token() as token]):
            operand, label = _build(inner, text, depth), _as_typed(token, text)[1:-1].strip()
            return Labelled(operand, label) if label else operand
        case Tree(data="signed", children=[sign, inner]):
            operand = _build(inner, text, depth)
            return Negated(operand) if sign == "-" else operand
        case Tree(data="sum" | "product", children=children):
            first, *rest = (_build(child, text, depth) for child in children[::2])
            return Chain(first, tuple(zip(map(str, children[1::2]), rest, strict=True)))
    raise AssertionError(f"The grammar has no {node!r}.")


def _as_typed(token: Token, text: str) -> str:
    return text[token.start_pos : token.end_pos]


def _read_comment(token: Token, text: str) -> str:
    folded, typed = token.partition(" ")[2], _as_typed(token, text).partition(" ")[2]
    marked = folded.startswith(("#", "!"))
    stray = _STRAY_NOTATION.match(folded) if marked else _STRAY_NOTATION.search(folded)
    if stray:
        raise NotationError(
            f"“{stray[0].strip()}” in the comment looks like part of the roll. Put it before the "
            "words, as in 2d6[fire] + 3, or start the comment with #."
        )
    return typed[1:].strip() if marked else typed


def _explain(error: UnexpectedInput, text: str) -> str:
    if not text:
        return "There is nothing to roll. Try 2d6 + 3."
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return "The roll stops short. Finish the sum and close any bracket, as in (2d6 + 3) * 2."
    rest = text[error.pos_in_stream :].strip()
    if rest.startswith(("<", ">", "=", "≤", "≥")):
        hint = "A comparison counts dice, so it goes straight after them, as in 6d10>=7."
    elif rest.startswith(("x", "X")):
        hint = "Multiply with *, as in (2d6 + 3) * 2, or start a comment with #."
    else:
        hint = "Join dice and whole numbers with + - * or /, as in 2d6 + 3 # then a comment."
    return f"Cannot read “{rest[:20]}”. {hint}"
