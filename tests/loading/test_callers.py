"""A few invented lines, in the form that each caller and annotator documents. Each file is a dataset."""

import pytest

from support import Workspace, vcf

# For each: the caller, its header, its sample columns, its lines, and each line's VAF and whether it counts.
# The tumour is TUMOR or is named t; each line's position is its number.
CALLERS = {
    "mutect1": (
        "MuTect",
        '##GATKCommandLine=<ID=MuTect,CommandLineOptions="tumor_sample_name=t normal_sample_name=x">',
        "x t",
        {
            "C A . PASS SOMATIC GT:AD:DP:FA:SS 0:43,0:43:0.00:0 0/1:30,10:40:0.250:2": (0.25, True),
            "C A . REJECT . GT:AD:DP:FA 0:4,0:4:0.00 0/1:8,2:10:0.2": (0.2, False),
        },
    ),
    "mutect2": (
        "Mutect2",
        "##source=Mutect2\n##normal_sample=x\n##tumor_sample=t\n##filtering_status=These calls have been filtered",
        "t x",
        {
            "C A . PASS TLOD=9 GT:AD:AF 0/1:30,10:0.262 0/0:40,0:0.02": (0.25, True),
            "C A . germline TLOD=9 GT:AD:AF 0/1:5,5:0.5 0/0:5,5:0.5": (0.5, False),
        },
    ),
    "unfiltered": (
        "Mutect2",
        "##source=Mutect2\n##tumor_sample=t\n##filtering_status=Warning: unfiltered Mutect 2 calls.",
        "t",
        {"C A . . TLOD=9 GT:AD:AF 0/1:30,10:0.262": (0.25, False)},
    ),
    "strelka": (
        "Strelka",
        "##source=strelka\n##content=strelka somatic snv calls",
        "x t",
        {
            "C T . PASS SOMATIC DP:AU:CU:GU:TU 9:0,0:9,9:0,0:0,0 23:1,1:15,16:0,0:5,6": (0.25, True),
            "C CA . LowEVS SOMATIC DP:TAR:TIR 9:9,9:0,0 20:12,13:8,9": (0.4, False),
        },
    ),
    "varscan": (
        "VarScan",
        "##source=VarScan2",
        "NORMAL TUMOR",
        {
            "C A . PASS SOMATIC;SS=2 GT:DP:RD:AD:FREQ 0/0:11:11:0:0% 0/1:12:9:3:25%": (0.25, True),
            "C A . PASS SS=3 GT:DP:RD:AD:FREQ 0/1:10:5:5:50% 1/1:10:0:10:100%": (1, False),
        },
    ),
    "muse": (
        "MuSE",
        '##MuSE_version="v1.0rc"\n##TUMOR="Sample=t,File=t.bam"',
        "TUMOR NORMAL",
        {
            "G T . Tier4 SOMATIC GT:DP:AD:BQ:SS 0/1:8:6,2:32,34:2 0/0:21:21,0:35,0:.": (0.25, True),
            "G T . Tier5 SOMATIC GT:DP:AD:BQ:SS 0/1:10:9,1:32,34:2 0/0:21:21,0:35,0:.": (0.1, False),
        },
    ),
    "vardict": (
        "VarDict",
        "##source=VarDict_v1.8.2",
        "t t-match",
        {
            "C T 9 PASS STATUS=LikelySomatic;SAMPLE=t GT:DP:VD:RD:AD:AF 0/1:9:2:3,3:6,2:0.222 0/1:9:1:4,4:8,1:0.1": (
                0.222,
                True,
            ),
            "C T 9 PASS STATUS=SampleSpecific;SAMPLE=t GT:DP:VD:RD:AD:AF 0/1:8:4:2,2:4,4:0.5 0/0:0:0:0,0:0,0:0": (
                0.5,
                False,
            ),
        },
    ),
    "lofreq": ("LoFreq", "##source=lofreq call", "", {"C T 99 PASS DP=50;AF=0.2;SB=0;DP4=15,15,5,5": (0.2, True)}),
    "sniper": (
        "SomaticSniper",
        "##FORMAT=<ID=BCOUNT,Number=4,Type=Integer>",
        "x t",
        {
            "A C,G . . . GT:DP4:BCOUNT:SS 0/2:6,6,1,1:12,0,2,0:1 0/1:4,4,1,1:8,2,0,0:2": (0.2, True),
            "A C . . . GT:DP4:BCOUNT:SS 0/1:3,3,3,3:6,6,0,0:1 0/1:3,3,3,3:6,6,0,0:1": (0.5, False),
        },
    ),
    "caveman": (
        "CaVEMan",
        '##cavemanVersion=1.13\n##SAMPLE=<ID=TUMOUR,Description="Tumour",SampleName=t,Source=.>',
        "NORMAL TUMOUR",
        {"C T . PASS MP=0.9 GT:FCZ:FTZ:RCZ:RTZ:PM 0|0:9:0:9:0:0.0e+00 0|1:15:5:15:5:2.5e-01": (0.25, True)},
    ),
    "cgppindel": (
        "cgpPindel",
        '##INFO=<ID=PC,Number=1,Type=String,Description="Pindel call">',
        "NORMAL TUMOUR",
        {
            "C CATG 9 PASS PC=I GT:PR:NR:PU:NU:FD:FC ./.:9:9:0:0:16:0 ./.:12:12:4:4:20:5": (0.25, True),
            "C CATG 9 F004 PC=I GT:PR:NR:PU:NU ./.:9:9:0:0 ./.:10:10:4:4": (0.4, False),
        },
    ),
    "pindel": (
        "Pindel",
        "##source=pindel",
        "NORMAL TUMOR",
        {
            "A AAC . PASS SVTYPE=INS GT:AD 0/0:30,0 0/1:15,5": (0.25, True),
            "A AAC . PASS SVTYPE=INS GT:AD 0/1:15,15 0/1:10,10": (0.5, False),
        },
    ),
    "freebayes": (
        "FreeBayes",
        "##source=freeBayes v1.3.6",
        "t_normal t",
        {
            "C T 9 . AF=0.5 GT:DP:AD:RO:QR:AO 0/0:9:9,0:9:99:0 0/1:20:14,5:14:99:5": (0.25, True),
            "C T 9 . AF=0.5 GT:DP:AD:RO:QR:AO 0/1:8:4,4:4:99:4 0/1:20:10,10:10:99:10": (0.5, False),
        },
    ),
    "octopus": (
        "Octopus",
        '##octopus=<version=0.7.4,command="octopus -I x.bam t.bam --normal-sample x">',
        "t x",
        {
            "C A . PASS SOMATIC GT:AD:AF 0|0|1:15,5:0.75,0.25 0|0:9,0:1,0": (0.25, True),
            "C A . PASS SOMATIC GT:HSS:MAP_HF 0|0|1|1:0,0,1,1:0.4,0.3,0.2,0.1 0|0:0,0:0.5,0.5": (0.3, True),
            "C A . PASS . GT:AD:AF 0|1:5,5:0.5,0.5 0|0:9,0:1,0": (0.5, False),
        },
    ),
    "dragen": (
        "DRAGEN",
        '##DRAGENCommandLine=<ID=dragen,CommandLineOptions="--RGSM x --RGSM-tumor t">\n'
        '##FORMAT=<ID=SQ,Number=A,Type=Float,Description="Somatic quality">',
        "x t",
        {
            "G C . PASS DP=9 GT:SQ:AD:AF 0/0:0:9,0:0 0/1:60:15,5:0.25": (0.25, True),
            "G C . PASS GermlineStatus=Germline_DB GT:SQ:AD:AF 0/0:0:9,0:0 0/1:60:5,5:0.5": (0.5, False),
        },
    ),
    "sage": (
        "SAGE",
        "##sageVersion=3.4",
        "x t",
        {"C A 9 PASS PURPLE_AF=0.9 GT:AD:AF:DP 0/0:34,0:0:34 0/1:14,5:0.25:20": (0.25, True)},
    ),
    "deepsomatic": (
        "DeepSomatic",
        '##DeepVariant_version=1.6.1\n##FILTER=<ID=GERMLINE,Description="Non somatic variants">',
        "t",
        {
            "C G 43 PASS . GT:DP:AD:VAF 1/1:20:15,5:0.25": (0.25, True),
            "A G 3 GERMLINE . GT:DP:AD:VAF 0/0:8:4,4:0.5": (0.5, False),
        },
    ),
    "own": (
        "Ours",
        "##source=OurCaller",
        "t",
        {"C G . fine . GT:NV:NR 0/1:5:20": (0.25, True), "C G . PASS KIND=kept GT:NV:NR 0/1:5:10": (0.5, False)},
    ),
    "odd": ("unknown", "", "t", {"C G . PASS AF=0.5 GT:AF 0/1:high": (None, True)}),
}
OWN_CALLER = {
    "name": "Ours",
    "header": ["^##source=OurCaller"],
    "vaf": ["NV / NR"],
    "passing": ["fine"],
    "status": ["INFO/KIND"],
}

ANNOVAR = "ANNOVAR_DATE=1;Func.refGene={};Gene.refGene={};ExonicFunc.refGene={};AAChange.refGene={};ALLELE_END".format
# For each: its header line, and the INFO of the line `1 5 A C,T`, whose C is K2Q in G1 and whose T is intronic in G2.
ANNOTATORS = {
    "ANNOVAR": (
        '##INFO=<ID=ExonicFunc.refGene,Number=.,Type=String,Description="provided by ANNOVAR">',
        ANNOVAR(
            r"exonic\x3bsplicing", r"G1\x3bG1", "nonsynonymous_SNV", "G1:T2:exon1:c.A7C:p.K3Q,G1:T1:exon1:c.A4C:p.K2Q"
        )
        + ";"
        + ANNOVAR("intronic", "G2", ".", "."),
    ),
    "SnpEff": (
        "##INFO=<ID=EFF,Number=.,Type=String,Description=\"Format: 'Effect ( Effect_Impact | Amino_Acid_Change| "
        "Gene_Name | Transcript_ID | Genotype_Number [ | ERRORS | WARNINGS ] )' \">",
        "EFF=INTRON(MODIFIER||G2|T3|2),NON_SYNONYMOUS_CODING(MODERATE|K2Q|G1|T1|1)",
    ),
    "Funcotator": (
        '##INFO=<ID=FUNCOTATION,Number=A,Type=String,Description="Funcotation fields are: Gencode_34_hugoSymbol|'
        "Gencode_34_variantClassification|Gencode_34_secondaryVariantClassification|Gencode_34_annotationTranscript|"
        'Gencode_34_proteinChange|dbSNP_CAF">',
        "FUNCOTATION=[G1|SILENT||T2|p.K3K|]#[G1|MISSENSE||T1|p.K2Q|0.2_%2C_0.8],[G2|INTRON||T3||]",
    ),
}


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    project = Workspace(tmp_path_factory.mktemp("callers"))
    for name, (_, meta, samples, lines) in CALLERS.items():
        numbered = [f"1 {number} . {line}" for number, line in enumerate(lines, 1)]
        project.add(f"{name}/t.vcf", vcf(*numbered, samples=samples, meta=f"{meta}\n"), dataset=name)
    for name, (meta, info) in ANNOTATORS.items():
        project.add(f"{name}.vcf", vcf(f"1 5 . A C,T . PASS DP=3;{info}", meta=f"{meta}\n"), dataset=name)
    return project.build(caller=[OWN_CALLER], words={"status": {"not_somatic": ["kept"]}})


@pytest.mark.parametrize("name", CALLERS)
def test_each_caller(loaded, name):
    caller, _, _, lines = CALLERS[name]
    decided = loaded.rows("select caller, tumours from file_decisions where file = ?", f"{name}/t.vcf")
    assert decided == [(caller, ["t"])]
    calls = "select round(vaf::double, 3), is_counted from calls where dataset = ? order by pos"
    assert loaded.rows(calls, name) == list(lines.values())


def test_each_allele_of_a_line_has_its_own_fraction_and_filter(project):
    lines = [
        "1 5 . A C,G . PASS AS_FilterStatus=SITE|weak_evidence GT:AD 0/1/2:50,40,10",
        "1 6 . A C . PASS . GT:AD ./.:30,0",
    ]
    project.add("t.vcf", vcf(*lines, samples="t", meta="##source=Mutect2\n")).build()
    assert project.rows("select alt, round(vaf::double, 3), is_pass from calls order by 1") == [
        ("C", 0.4, True),
        ("G", 0.1, False),
    ]


def test_a_neighbours_transcript_and_another_alleles_entry_hide_nothing(project):
    meta = (
        '##INFO=<ID=CSQ,Number=.,Type=String,Description="Format: Allele|Consequence|SYMBOL|CANONICAL|MANE_SELECT">\n'
    )
    lines = [
        "1 5 . A T . PASS CSQ=T|downstream_gene_variant|NEXT|YES|NM_1,T|missense_variant|OWN|YES|",
        "1 9 . C CAAA . PASS CSQ=-|frameshift_variant|OWN||,AAAA|inframe_insertion|OWN||",  # once CA > C,CAAAA
    ]
    project.add("t.vcf", vcf(*lines, meta=meta)).build()
    assert project.rows("select gene, consequence from calls order by pos") == [
        ("OWN", "missense_variant"),
        ("OWN", "inframe_insertion"),
    ]


def test_an_unreadable_fraction_is_counted(loaded):
    assert loaded.rows("select file, value from unreadable_values") == [("odd/t.vcf", "high")]


@pytest.mark.parametrize("name", ANNOTATORS)
def test_each_annotator(loaded, name):
    assert loaded.rows("select gene, consequence, protein_change from calls where dataset = ? order by alt", name) == [
        ("G1", "missense_variant", "K2Q"),
        ("G2", "intron_variant", None),
    ]
    assert loaded.value("select annotator from source_decisions where source = ?", name) == name


def test_unfiltered_calls_count_once_the_source_accepts_them(project):
    _, meta, samples, lines = CALLERS["unfiltered"]
    content = vcf(f"1 1 . {next(iter(lines))}", samples=samples, meta=f"{meta}\n")
    assert 'accept_filters = ["unfiltered"]' in project.add("t.vcf", content).save().cli("build").stderr
    project.sources[0]["accept_filters"] = ["unfiltered"]
    assert project.build().value("select is_counted from calls")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"caller": [{"name": "x", "vaf": ["1); drop table calls; --"]}]}, "names no value"),
        ({"caller": [{"name": "x", "header": ["("]}]}, "faulty pattern"),
        ({"words": {"status": {"somatc": ["x"]}}}, "Did you mean 'somatic'?"),
    ],
)
def test_a_projects_own_knowledge_is_checked(project, settings, message):
    assert message in project.add("t.vcf", vcf()).refusal(**settings)
