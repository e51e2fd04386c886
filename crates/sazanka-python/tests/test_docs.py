import re
from pathlib import Path

MANUAL = Path(__file__).parents[3] / "docs/python.md"


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    examples = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    assert examples
    monkeypatch.chdir(tmp_path)
    exec("\n".join(examples), {})
