"""Question banks for Canvas: a zip of QTI 1.2, in the dialect that Canvas itself exports.

A Canvas question takes one number, so each asks the last part of its problem. Canvas reads every
numerical condition as a right answer, so the slips cannot be listed.
"""

from xml.etree.ElementTree import Element

from svmcourse import storage
from svmcourse.marking.typesetting import typeset
from svmcourse.problems.banks import DECIMALS, add, digits, middle, serialise
from svmcourse.problems.selection import Banks, Variant
from svmlib.exercises.problems import KINDS
from svmlib.exercises.problems.parts import Choice, Number

QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
PACKAGING = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
RESPONSE, FEEDBACK = "response1", "general_fb"


def identifier(*variants: Variant) -> str:
    """Canvas overwrites what has the same identifier. It must not show a student the seed."""
    return "i" + storage.digest(repr([variant[:2] for variant in variants]).encode())


def add_fields(parent: Element, **fields: str) -> None:
    for label, entry in fields.items():
        field = add(parent, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)


def add_html(parent: Element, markdown: str) -> None:
    add(parent, "material/mattext", f"<div>{typeset(markdown)}</div>", texttype="text/html")


def ask_number(part: Number, presentation: Element, condition: Element) -> None:
    response = add(presentation, "response_str", ident=RESPONSE, rcardinality="Single")
    add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    either = add(condition, "or")
    add(either, "varequal", digits(middle(part)), respident=RESPONSE)
    both = add(either, "and")
    for test, end in zip(("vargte", "varlte"), part.accepted, strict=True):
        add(both, test, digits(end), respident=RESPONSE)


def ask_choice(part: Choice, presentation: Element, condition: Element) -> None:
    response = add(presentation, "response_lid", ident=RESPONSE, rcardinality="Single")
    options = add(response, "render_choice")
    for number, option in enumerate(part.options, 1):
        label = add(options, "response_label", ident=str(number))
        add(label, "material/mattext", option, texttype="text/plain")
        if option == part.key:
            add(condition, "varequal", str(number), respident=RESPONSE)


def add_item(bank: Element, variant: Variant, title: str) -> None:
    problem, part = variant.problem, variant.problem.parts[-1]
    is_number = isinstance(part, Number)
    item = add(bank, "item", ident=identifier(variant), title=title)
    add_fields(
        add(item, "itemmetadata/qtimetadata"),
        question_type="numerical_question" if is_number else "multiple_choice_question",
        points_possible="1",
    )
    presentation = add(item, "presentation")
    add_html(presentation, f"{problem.setting}\n\n{part.prompt} {DECIMALS * is_number}")

    processing = add(item, "resprocessing")
    score = {"varname": "SCORE", "vartype": "Decimal", "minvalue": "0", "maxvalue": "100"}
    add(processing, "outcomes/decvar", **score)
    always = add(processing, "respcondition", **{"continue": "Yes"})
    add(always, "conditionvar/other")
    add(always, "displayfeedback", feedbacktype="Response", linkrefid=FEEDBACK)
    right = add(processing, "respcondition", **{"continue": "No"})
    if isinstance(part, Number):
        ask_number(part, presentation, add(right, "conditionvar"))
    else:
        ask_choice(part, presentation, add(right, "conditionvar"))
    add(right, "setvar", "100", action="Set", varname="SCORE")

    feedback = add(add(item, "itemfeedback", ident=FEEDBACK), "flow_mat")
    add_html(feedback, f"{problem.working}\n\n**Answer.** {part.answer}")


def archive(banks: Banks, title: str) -> bytes:
    files = {}
    manifest = Element("manifest", identifier="banks", xmlns=PACKAGING)
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    for kind, variants in banks.items():
        root, name = Element("questestinterop", xmlns=QTI), KINDS[kind].title
        ident, path = "bank_" + identifier(*variants), f"{kind}.xml"
        bank = add(root, "objectbank", ident=ident)
        add_fields(add(bank, "qtimetadata"), bank_title=f"{title}: {name}")
        for number, variant in enumerate(variants, 1):
            add_item(bank, variant, f"{name} {number}")
        files[path] = serialise(root)
        resource = add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2", href=path)
        add(resource, "file", href=path)
    return storage.zipped({"imsmanifest.xml": serialise(manifest)} | files)
