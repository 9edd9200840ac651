"""Ways to write C++ and Java that the built-in assignments never use."""

import pytest
from in_process import trying

pytestmark = pytest.mark.slow


def score(folder, language, keys, program):
    return trying(folder, f"- {{name: a, points: 1, {keys}}}", program, language=language).score


@pytest.mark.parametrize(("above", "earned"), [("// Doubles it.", 1), ("int unrelated;", 0)])
def test_a_templates_comment_stands_above_its_heading(tmp_path, above, earned):
    program = f"{above}\ntemplate <typename T>\nT twice(T x) {{ return x + x; }}\nint main() {{}}"
    assert score(tmp_path, "cpp", "rule: {comments: [twice]}", program) == earned


@pytest.mark.parametrize(("after", "earned"), [("// The site.", 1), ("", 0)])
def test_slashes_in_a_string_are_no_comment(tmp_path, after, earned):
    program = f'const char *site() {{ return "a\\"http://x"; }} {after}\nint main() {{}}'
    assert score(tmp_path, "cpp", "rule: {comments: [site]}", program) == earned


@pytest.mark.parametrize(("value", "earned"), [("this->n", 1), ("0", 0)])
def test_a_method_that_returns_a_member_is_written(tmp_path, value, earned):
    program = f"struct S {{ int n; int size() {{ return {value}; }} }};\nint main() {{}}"
    assert score(tmp_path, "cpp", "scaled_by: [size], rule: {builds: true}", program) == earned


@pytest.mark.parametrize(
    ("imported", "own", "earned"),
    [("sqrt", "", 0), ("*", "", 0), ("*", "static int sqrt(int x) { return 2; }", 1)],
)
def test_a_static_import_does_not_hide_a_forbidden_method(tmp_path, imported, own, earned):
    program = f"""
        import static java.lang.Math.{imported};
        class Main {{ {own} public static void main(String[] a) {{ sqrt(4); }} }}
    """
    assert score(tmp_path, "java", "rule: {forbid: [Math.sqrt]}", program) == earned
