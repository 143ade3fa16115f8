"""What the committed notebooks and the teacher's page hold."""

import re
from pathlib import Path

import nbformat

import clusterviz as cv
from clusterviz.teaching.challenges import CHALLENGES
from scripts.refresh_notebooks import LESSONS, read
from tests.lessons.course import assert_pictures, challenges, code, each_lesson, prose, tagged, text

TEACHING = (Path(__file__).parents[2] / "docs/teaching.md").read_text(encoding="utf-8")


def test_the_course_has_nine_lessons_in_order():
    assert [path.name[:3] for path in LESSONS] == [f"{number:02}-" for number in range(9)]


def test_the_tour_opens_with_the_playground_and_ends_by_fooling_two_scores():
    cells = code(read(LESSONS[0]).cells)
    assert cells[0].source == "import clusterviz as cv\n\nex = cv.explore()\nex"
    assert list(challenges(cells[-2:]).values()) == ["fool_fmi", "fool_nmi"]


@each_lesson
def test_is_small_and_holds_nothing_of_the_machine_that_ran_it(path):
    notebook = read(path)
    nbformat.validate(notebook)
    assert path.stat().st_size < 1_000_000
    assert set(notebook.metadata) == {"kernelspec", "language_info"}
    assert "vnd.jupyter.widget" not in path.read_text(encoding="utf-8")
    assert not re.search(r"/(home|tmp|Users|work)/|site-packages|\b0x\w+|\r", text(notebook.cells))
    for cell in code(notebook.cells):
        assert set(cell.metadata) <= {"tags", "jupyter"}
        assert not [o for o in cell.outputs if "ename" in o or o.get("name") == "stderr"]


@each_lesson
def test_was_run_in_order_and_shows_its_pictures(path):
    cells = code(read(path).cells)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert_pictures(cells)


@each_lesson
def test_has_the_shape_of_a_lesson(path):
    cells = read(path).cells
    words = prose(cells)
    assert re.match(r"# .+\n\n\*\*\d+ minutes\.\*\*", words)
    assert words.index("**Predict.**") < words.index("## Takeaways") < words.index("## Quiz")
    quiz = words.partition("## Quiz")[2]
    assert len(re.findall(r"\*\*\d\.\*\*", quiz)) == quiz.count("<summary>Answer</summary>") > 0
    n_exercises = len(tagged(cells, "exercise"))
    assert len(tagged(cells, "check")) == n_exercises
    assert words.count("<summary>Solution</summary>") == n_exercises + len(challenges(cells)) > 0
    assert words.count("<details>") == words.count("</details>")
    assert max(len(cell.source.splitlines()) for cell in code(cells)) <= 15


@each_lesson
def test_links_to_the_next_lesson_and_to_nothing_but_lessons(path):
    links = re.findall(r"\]\((.*?)\)", prose(read(path).cells))
    assert set(links) <= {lesson.name for lesson in LESSONS}
    assert links[-1] == LESSONS[(LESSONS.index(path) + 1) % len(LESSONS)].name


def test_the_teachers_page_lists_every_challenge_with_the_lesson_that_uses_it():
    used = {
        name: str(number)
        for number, path in enumerate(LESSONS)
        for name in challenges(read(path).cells).values()
    }
    assert set(used) <= set(CHALLENGES)
    listed = dict(re.findall(r"^\| `(\w+)` \|.*\| (\d?) ?\|$", TEACHING, re.MULTILINE))
    assert listed == {name: used.get(name, "") for name in CHALLENGES}


@each_lesson
def test_the_teachers_page_gives_its_length(path):
    minutes = re.search(r"\*\*(\d+) minutes", prose(read(path).cells))[1]
    assert f"(../notebooks/{path.name}) | {minutes} |" in TEACHING


def test_the_teachers_own_challenge_starts_unsolved_and_can_be_solved():
    example, solution = re.findall(r"```python\n(.*?)```", TEACHING, re.DOTALL)
    names = {}
    exec(example, names)
    assert isinstance(names["task"], cv.Challenge)
    assert not names["task"].solved
    exec(solution, names)
    assert names["task"].solved
    names["task"].close()
