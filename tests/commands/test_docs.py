import re
import runpy

import msgspec
import pytest

import somaticsql
from somaticsql.cli import main
from somaticsql.loading.formats import FORMATS
from somaticsql.project import settings
from support import ROOT, maf


def text(page):
    return (ROOT / "docs" / page).read_text()


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text(page), re.DOTALL)


RECIPES = blocks("cookbook.md", "sql")


@pytest.mark.parametrize("sql", RECIPES, ids=lambda sql: re.search(r"from (\w+)", sql)[1])
def test_each_recipe_has_an_answer_on_real_data(gdc, sql):
    assert len(somaticsql.query(sql, gdc.folder)) > 0


# The demo's names for the cookbook's.
IN_THE_DEMO = {
    "TP53": "TSG7", "KRAS": "ONC1", "BRAF": "ONC1", "PIK3CA": "ONC1", "SKCM": "SKIN", "LUAD": "LUNG", "COAD": "COLON",
    "BLCA": "LUNG", "BRCA": "LUNG", "DRGN": "labels",
}  # fmt: skip


@pytest.mark.parametrize("sql", RECIPES, ids=lambda sql: re.search(r"from (\w+)", sql)[1])
def test_each_recipe_has_an_answer_on_the_demo(demo, sql):
    [(variant, change)] = demo.rows("select variant_id, protein_change from gene_variants('ONC1') limit 1")
    sql = re.sub("|".join(IN_THE_DEMO), lambda name: IN_THE_DEMO[name[0]], sql)
    for pattern, own in [
        (r"\d+:\d+:\w:\w", variant),
        (r"p\.\w+|V600E?", change),
        (r"chr[\d:,-]+", variant.split(":")[0]),
    ]:
        sql = re.sub(f"'({pattern})'", f"'{own}'", sql)
    assert len(somaticsql.query(sql, demo.folder)) > 0


def test_the_python_example(project, monkeypatch, capsys):
    monkeypatch.chdir(project.with_calls(("a", 17, 5, "A", "T", "TP53")).folder)
    exec(blocks("cookbook.md", "python")[0])
    assert "SKCM" in capsys.readouterr().out


def test_the_example_cohort_and_section(project):
    project.write("sql/cohorts/older.sql", blocks("sql.md", "sql")[0])
    project.write("reports/sections/ttn.html.j2", blocks("extending.md", "jinja")[0])
    project.write("reports/queries/ttn.sql", "from gene_frequency('TTN')")
    samples = ["TCGA-AA-0001-01A", "TCGA-AA-0002-06A", "TCGA-AA-0003-01A"]
    project.add("x.maf", maf(*[(sample, 2, 5, "A", "T", "TTN") for sample in samples]))
    project.add("ages.csv", "patient,age\nTCGA-AA-0001,70\nTCGA-AA-0002,70\nTCGA-AA-0003,50\n").build()
    assert project.values("select donor_id from cohort_donors where cohort = 'older'") == ["TCGA-AA-0001"]
    assert "3 of 3 (100%)" in somaticsql.report(project.folder).read_text().split("<h2>Large genes")[1]


def test_every_command_setting_and_format_is_documented():
    sections = [settings.Settings, *set(settings.Section.__subclasses__()) - {settings.Caller}]
    keys = {field.name for section in sections for field in msgspec.structs.fields(section)}
    assert [name for name in [*main.commands, *keys] if not re.search(rf"`\[*{name}\b", text("settings.md"))] == []
    explained = (ROOT / "sql" / "load" / "callers.toml").read_text().split("[[caller]]")[0]
    assert [name for name in settings.Caller.__struct_fields__[1:] if name not in explained] == []
    assert [name for name in FORMATS if f"`{name}`" not in text("sources.md")] == []
    assert set(main.commands) <= set(somaticsql.__all__)


def test_the_schema_page_is_current():
    assert text("schema.md") == runpy.run_path(str(ROOT / "docs" / "write_schema.py"))["current_page"](), (
        "run make docs"
    )
