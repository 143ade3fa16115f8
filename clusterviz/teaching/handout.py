"""A notebook as students get it."""

from __future__ import annotations

import json


def for_students(content: bytes, is_handout: bool) -> bytes:
    """Without outputs, as students should predict first. A handout lacks the solutions too."""
    notebook = json.loads(content)
    notebook["metadata"].pop("widgets", None)  # The author's explorers, as they were left.
    if is_handout:
        notebook["cells"] = [
            cell for cell in notebook["cells"] if "solution" not in cell["metadata"].get("tags", [])
        ]
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
