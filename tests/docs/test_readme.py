"""The README shows a real report, and every link in the docs leads somewhere."""

import re

from helpers import ROOT, run_grader


def test_the_report_in_the_readme_is_real(tmp_path):
    shown = (ROOT / "README.md").read_text(encoding="utf-8").split("```\n")[3]
    ran = run_grader(ROOT / "student_submissions/wordle-repeated-letters", cwd=tmp_path)
    assert "Fix this first" in shown and ran.out.startswith(shown)


def test_links_lead_somewhere():
    links = [
        page.parent / target
        for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md"))
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links and [link for link in links if not link.exists()] == []
