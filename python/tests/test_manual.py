import doctest
import re
from pathlib import Path

import arcwise._model
import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "python/README.md"])
def test_the_examples_of_a_page_run(page):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    exec(compile("\n".join(examples), page, "exec"), {"__name__": "manual"})


def test_the_examples_of_docstrings_run():
    failed, tried = doctest.testmod(arcwise._model)
    assert tried and not failed
