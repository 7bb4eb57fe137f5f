import base64
import csv
import io
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

import somaticsql
from support import maf, vcf

NASTY = "=<img src=x onerror=alert(1)>'\"</script>"


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("there is no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


def opened(browser, path):
    page = browser.new_page()
    page.events = []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda found: page.events.append(found))
    page.on(
        "request",
        lambda request: request.url.startswith(("file:", "data:")) or page.events.append(request.url),
    )
    page.goto(path.as_uri())
    return page


def downloads(html):
    texts = (base64.b64decode(data).decode() for data in re.findall(r'base64,([^"]+)"', html))
    return [cell for text in texts for row in csv.reader(io.StringIO(text)) for cell in row]


def test_the_report_works_in_a_browser(demo, browser):
    page = opened(browser, demo.folder / "report.html")
    assert page.locator("figure").count() == page.locator("figure .sources details").count() > 35
    assert page.locator(".empty").count() == 1  # nothing has changed since a last run
    cohorts = page.locator("#cohorts figure").first
    cohorts.get_by_role("button", name="Donors").click()
    assert cohorts.locator("tbody td:nth-child(3)").all_inner_texts()[:2] == ["90", "220"]
    table = page.locator("#models figure:has(input)").first
    table.locator("input").fill("no such text")
    assert table.locator("tbody tr:visible").count() == 0
    cohorts.locator("summary").click()
    assert len(somaticsql.query(cohorts.locator("pre").inner_text(), demo.folder)) == 6
    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    assert page.events == []


def test_users_text_stays_text(project, browser):
    calls = [(name, 1, 5, "A", "T", NASTY, "Missense_Mutation", "p.K2M") for name in ("=a", "b", "c")]
    project.add("<b>.maf", maf(*calls), cancer_type=NASTY).build()
    for options in ({}, {"gene": NASTY}, {"cohort": NASTY, "donor_ids": True}):
        path = somaticsql.report(project.folder, **options)
        page = opened(browser, path)
        assert (path.parent, page.events, page.locator("img").count()) == (project.folder, [], 0)
        assert NASTY in page.locator("main").text_content()
        assert not [cell for cell in downloads(path.read_text()) if cell.startswith("=")]


def test_donor_ids_stay_out_unless_asked_for(project):
    project.add("TCGA-AB-1234.somatic.maf", maf(("TCGA-AB-1234-01A",)), cancer_type="TCGA-AB-1234").build()
    for asked in (False, True):
        html = somaticsql.report(project.folder, donor_ids=asked).read_text()
        assert ("AB-1234" in html, "AB-1234" in "".join(downloads(html))) == (asked, asked)


def test_a_file_named_for_its_patient_is_not_named(project):
    project.add("JONES02_vs_N7.mutect2.vcf", vcf("1 5 . A T . PASS . GT 0/1", samples="LIB77")).build()
    html = somaticsql.report(project.folder).read_text()
    assert "JONES02" not in html + "".join(downloads(html))


def test_a_gene_report_scores_its_substitutions(demo, tmp_path):
    html = somaticsql.report(demo.folder, gene="sim3", output=tmp_path / "r.html").read_text()
    assert "Driver scores along SIM3" in html
    assert "Did you mean 'SIM3'" in demo.cli("report", "--gene", "SIM3x").stderr


def test_a_users_template_adds_or_replaces_a_section(project):
    project.write("reports/queries/mine.sql", "select count(*) as n from cohort_donors where cohort = $cohort")
    project.write("reports/sections/mine.html.j2", "{# My part #}\nWe have {{ data('mine').first.n }} donors.")
    project.write("reports/sections/burden.html.j2", "Replaced.")
    html = somaticsql.report(project.with_calls(("a",), ("b",)).folder).read_text()
    assert all(text in html for text in ("<h2>My part</h2>", "We have 2 donors.", "Replaced.", "Add labels as sources"))
    for wrong in ("{{ nothing.here }}", "{% if %}"):
        project.write("reports/sections/mine.html.j2", f"\n{wrong}")
        assert "mine.html.j2, line 2" in project.cli("report").stderr
