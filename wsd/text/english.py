"""The closed classes of English, in lower case."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


POSSESSIVES = _words("my your his her its our their")
ARTICLES = _words("a an the")
DETERMINERS = ARTICLES | POSSESSIVES | _words("this that these those each every some any no all both another")
REFLEXIVES = _words("myself yourself himself herself itself ourselves yourselves themselves oneself")
OBJECTS = REFLEXIVES | _words(
    """me you him her it us them something anything everything nothing someone anyone everyone somebody
    anybody everybody nobody"""
)
SUBJECTS = _words("i you he she it we they who")
QUESTION_WORDS = _words("what when where which why how whom")
MODALS = _words("can cannot could may might must shall should will would ought 'll 'd")
AUXILIARIES = _words("be am is are was were been being have has had having do does did 's 'm 're 've")

FUNCTION_WORDS = (
    (DETERMINERS - {"some", "any", "no", "all", "both", "each", "every", "another"})
    | OBJECTS
    | SUBJECTS
    | (MODALS - {"can", "may", "might", "must", "will"})
    | _words(
        """yours hers ours theirs whom whose which what whoever whatever whichever when where why how whenever
        wherever whereby wherein none others thou thee thy thine ye and or but nor if unless because although
        whereas whether than as of to in at by for from with into onto upon among amongst amid against during
        without toward towards until till via per versus vs vs. v. despite except beside between since whilst
        unto lest n't ai etc etc. e.g. i.e. eg ie cf. viz. et al. oh ah uh um de la le von der du el al"""
    )
)
"""Never content words, whatever the lexicon holds under their spelling (iodine, helium, inch)."""

QUANTIFIERS = _words("some any no all both each every another either neither such one")
PREPOSITIONS = _words(
    """on off up down out over under about above below through around along across after before behind
    beneath beyond within throughout besides underneath alongside like unlike near past inside outside
    opposite round"""
)
TWO_FACED = (
    dict.fromkeys(AUXILIARIES, "v")
    | dict.fromkeys(_words("may might must while"), "n")
    | dict.fromkeys(_words("can will being mine"), "nv")
    | dict.fromkeys(QUANTIFIERS | PREPOSITIONS, "ar")
    | dict.fromkeys(_words("across after before behind beneath beyond within throughout besides"), "r")
    | dict.fromkeys(_words("so there though yet once underneath alongside notwithstanding"), "r")
    | dict.fromkeys(_words("one down like unlike near past inside outside opposite round plus minus"), "nvar")
    | dict.fromkeys(_words("ones yes"), "")
)
"""Words that are function words or content words, and the parts of speech that they can be."""

CONNECTIVES = _words(
    """ACCORDING_to OWING_to PRIOR_to INSTEAD_of REGARDLESS_of APART_from RATHER_than OTHER_than SUCH_as
    as_WELL_as as_LONG_as as_SOON_as in_SPITE_of in_ORDER_to in_ORDER_that by_MEANS_of with_RESPECT_to
    with_REGARD_to in_TERMS_of on_BEHALF_of on_ACCOUNT_of by_VIRTUE_of in_LIEU_of SO_that each_OTHER
    ONE_another NO_one EVEN_though LET_'s"""
)
"""Prepositions, conjunctions and pronouns of several words. The word in capitals is no content word there."""

SPACED = {"percent": "per cent", "anymore": "any more"}  # British spellings that wordnets lack
CLITICS = {"'s": "be", "'m": "be", "'re": "be", "'ve": "have"}
NEGATED = {"wo": "will", "ca": "can", "sha": "shall"}  # before "n't"

PARTICLES = _words(
    "up down out off away back aside apart together forward around about along over on in through"
)
ADVERBIAL_PARTICLES = _words("away back aside apart together forward out")  # these take no object
DIRECTIONS = _words("up down to into through over across along around round off on in by past out")
PLACE_VERBS = _words("go come run walk climb drive fly move swim ride step jump crawl sail march stand sit")
HOMEWARD_VERBS = PLACE_VERBS | _words("get arrive return head hurry stay bring take send keep carry")
TIME_WORDS = _words("last next every yesterday today tomorrow tonight this one")

AGE_UNITS = _words("year month week day")
LARGE_NUMBERS = _words("hundred thousand million billion trillion")
KIN = _words("dad daddy papa pa mom mommy mum mummy mama mamma ma grandma grandpa granny mother")
MONTHS = _words("january february march april may june july august september october november december")
TABLE_HEADINGS = _words("revs rev mos mar")  # abbreviations that spell other words, before a figure

HONORIFICS = _words("mr mrs ms messrs dr prof rev sen rep gov gen col lt sgt capt maj adm mme mlle hon")
COURTESIES = _words("miss mister sir dame madam")
TITLES = COURTESIES | _words(
    """lord lady doctor professor president senator governor mayor judge justice
    minister secretary chairman chairwoman chancellor director officer detective inspector captain colonel
    major general lieutenant sergeant admiral king queen prince princess pope bishop father sister uncle aunt
    coach ambassador representative commissioner premier spokesman spokeswoman"""
)
COMPANY_ENDINGS = _words("inc corp co cos ltd plc llc llp ag nv gmbh bros pty corporation incorporated")
COMPANY_WORDS = _words(
    "company group holdings industries systems partners associates airlines airways motors"
)
SPEECH_VERBS = _words("say tell announce deny declare report agree unveil sue ask reply")
ABBREVIATIONS = (
    (HONORIFICS - {"rev", "rep", "gen"})
    | _words("inc corp co cos ltd bros jr sr st mt ft ave blvd dept vs etc cf viz al approx vol pp ph\\.d")
    | _words("jan feb apr aug sep sept oct nov dec calif fla")
)
"""The full stop after one of these belongs to it."""

PREFIXES = _words("anti co de ex inter intra mid mini multi neo non post pre pro pseudo re semi sub ultra un")
