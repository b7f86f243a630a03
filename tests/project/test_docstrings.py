"""The docstrings, as the book's reference shows them."""

import ast
import re

from tools import ROOT


def test_no_property_starts_with_what_sphinx_would_take_for_its_type():
    summaries = [
        (ast.get_docstring(function) or "").partition("\n")[0]
        for path in ROOT.glob("svmlib/**/*.py")
        for function in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(function, ast.FunctionDef)
        and any("property" in ast.unparse(mark) for mark in function.decorator_list)
    ]
    assert len(summaries) > 10
    assert [line for line in summaries if ":" in re.sub("`.*?`", "", line)] == []
