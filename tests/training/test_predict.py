import json
import shutil
import subprocess

import polars as pl
import pytest
import xgboost
from scipy.special import expit

import somaticsql
from support import trainable_maf, vcf


def test_a_raw_vcf_gets_scores_or_reasons(demo):
    scored = somaticsql.predict(demo.folder / "data/new_tumour.vcf", demo.folder, cohort="SKIN")
    assert len(scored) == len((demo.folder / "data/new_tumour.vcf").read_text().splitlines()) - 3
    assert (scored["recurrence_score"].is_null() == scored["reason"].is_not_null()).all()
    assert (scored["driver_score"].is_null() == scored["driver_reason"].is_not_null()).all()
    assert set(scored["reason"]) == {None, "not missense", "not on an autosome"}
    known = scored.drop_nulls("recurrence_score")
    assert (known["recurrence_probability"] < known["recurrence_score"]).all()
    assert known["recurrence_contributions"].str.contains(r"^\w+ -?[\d.]+, \w+ -?[\d.]+, \w+ -?[\d.]+$").all()


def test_scores_equal_the_saved_booster_on_exported_features(demo):
    path = (
        demo.folder / "models" / demo.value("select file from saved_models where (cohort, model) = ('LUNG', 'default')")
    )
    record = json.loads(path.read_text())
    features = somaticsql.export(demo.folder, cohort="LUNG")
    margins = xgboost.Booster(model_file=path.with_name(record["booster_file"])).inplace_predict(
        features[record["features"]].to_numpy(), predict_type="margin"
    )
    expected = dict(zip(features["variant_id"], expit(record["slope"] * margins + record["intercept"]), strict=True))
    scored = somaticsql.predict(demo.folder / "data/LUNG.maf", demo.folder, model=path).filter(
        pl.col("variant_id").is_in(list(expected))
    )
    assert scored["recurrence_score"].to_list() == pytest.approx(
        [expected[name] for name in scored["variant_id"]], abs=1e-5
    )


@pytest.mark.skipif(not shutil.which("bcftools"), reason="bcftools is not installed")
@pytest.mark.parametrize("name", ["new_tumour.vcf", "KIDNEY.maf"])
def test_an_annotated_vcf_is_read_by_bcftools(demo, tmp_path, name):
    scored = somaticsql.predict(demo.folder / "data" / name, demo.folder, output=tmp_path / "out.vcf")
    command = [
        "bcftools",
        "query",
        "-i",
        "SSQ_DRIVER_SCORE>0",
        "-f",
        r"%CHROM:%POS:%REF:%ALT %SSQ_DRIVER_SCORE\n",
        tmp_path / "out.vcf",
    ]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    found = {line.split()[0].removeprefix("chr"): float(line.split()[1]) for line in lines}
    assert found == pytest.approx(
        dict(scored.drop_nulls("driver_score")["variant_id", "driver_score"].rows()), abs=1e-4
    )


def test_protein_changes_equal_the_genes_own_scan(demo, project):
    scan = somaticsql.predict(folder=demo.folder, gene="ONC1")
    change, score = scan["protein_change", "driver_score"].row(500)
    file = project.write("c.csv", f"gene,protein_change\nONC1,p.{change}\nONC1,M1*\nNOPE,A2C\nONC1,W9999C\n")
    scored = somaticsql.predict(file, demo.folder)
    assert scored["driver_score"].to_list() == [pytest.approx(score), None, None, None]
    assert scored["driver_reason"].to_list()[1:] == [
        "not missense",
        "the gene has no protein",
        "the wild-type residue is not the protein's",
    ]


def test_who_carries_an_allele_plays_no_part(demo, project):
    chrom, pos, ref = demo.rows("select chrom, pos, ref from variants where chrom = '1' order by pos limit 1")[0]
    line = f"{chrom} {pos} . {ref} {','.join('ACGT'.replace(ref, ''))} . PASS . GT 0/0 0/2"
    scored = somaticsql.predict(
        project.write("x.vcf", vcf(line, samples="a b")), demo.folder, output=project.folder / "out.vcf"
    )
    assert scored["protein_change"].count() == 3
    assert (project.folder / "out.vcf").read_text().endswith("\tGT\t0/0\t0/2\n")


def test_it_refuses_without_the_models_features(project):
    somaticsql.train(project.add("a.maf", trainable_maf(1, 400)).save().folder)
    file = project.write("raw.vcf", vcf("1 5 . C T . PASS ."))
    result = project.cli("predict", file, "-o", project.folder / "out.tsv")
    assert (result.exit_code, "set `genome`" in result.stderr) == (2, True)
    assert not (project.folder / "out.tsv").exists()
    result = project.cli("predict", project.folder / "a.maf", "-o", project.folder / "out.tsv")
    assert (result.exit_code, "not a driver call" in result.stderr) == (0, True)


def test_a_score_does_not_depend_on_what_else_is_in_the_file(project):
    project.write("sql/crowd.sql", "select variant_id, count(*) over (partition by gene) as n from variants")
    project.write("sql/places.sql", "select variant_id, if(pos = 5, error('no'), pos) as pos from main.variants")
    project.write("sql/digit.sql", "select variant_id, pos % 10 as last from places")
    project.write("sql/donors_of.sql", "select variant_id, sum(n_donors) as n from donor_counts group by all")
    header, *lines = trainable_maf(1, 400).splitlines(keepends=True)
    new = trainable_maf(2, 5).splitlines(keepends=True)[1:]
    project.add("a.maf", "".join([header, *lines]))

    def scored(*own):
        return somaticsql.predict(project.write("asked.maf", "".join([header, *own])), project.folder).row(
            0, named=True
        )

    somaticsql.train(project.save(features={"models": ["donors_of", "crowd"]}, audit={"resamples": 20}).folder)
    assert scored(*lines) == scored(lines[0])
    assert scored(lines[0])["recurrence_contributions"].startswith("donors_of_n")
    assert "the warehouse lacks the variant" in scored(*new)["reason"]

    # A model that is about one variant at a time serves new variants too.
    somaticsql.train(project.save(features={"models": ["digit"]}, train={"features": "models"}).folder)
    digit = new[0].split("\t")[2][-1]
    twin = next(line for line in lines if line.split("\t")[2].endswith(digit))
    assert (
        scored(*new)["recurrence_score"] == scored(new[0])["recurrence_score"] == scored(twin)["recurrence_score"] > 0
    )
    failing = "\t".join([*new[0].split("\t")[:2], "5", *new[0].split("\t")[3:]])
    assert scored(*new, failing) == scored(new[0])
    assert scored(failing, *new)["recurrence_score"] is None
