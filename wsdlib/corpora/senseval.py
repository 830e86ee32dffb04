"""Senseval's lexical-sample XML, with or without tags, and its answer keys."""

import re
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ..files import PathLike, read_lines, read_text
from ..segmentation import around, token
from ..text import Sentence
from .corpus import Corpus, Instance


def read_senseval(xml_path: PathLike, key_path: PathLike | None = None) -> Corpus:
    """Read a lexical sample. The answers come from the key or, without one, from the XML."""
    instances = parse_xml(read_text(xml_path), str(xml_path))
    if key_path is not None:
        instances = apply_key(instances, read_lines(key_path), str(key_path))
    return Corpus(instances, Path(xml_path).name)


def parse_xml(text: str, name: str) -> list[Instance]:
    if "<!ENTITY" in text:  # with none declared, none can be read from outside or expand without bound
        raise ValueError(f"{name} declares an XML entity, which is not allowed. Write its text out instead.")
    if not re.search(r"(?i)<(?![?!]|lexelt)", text.partition("<lexelt")[0]) and "<lexelt" in text:
        text = text.replace("<lexelt", "<corpus><lexelt", 1) + "</corpus>"  # Senseval-3's files have no root
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise ValueError(f"{name} is cut off, or is not well-formed XML: {error}.") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
    instances = [
        _instance(group, item, name) for group in root.iter("lexelt") for item in group.iter("instance")
    ]
    if len(instances) != sum(1 for _ in root.iter("instance")):
        raise ValueError(f"{name}: each <instance> must stand in exactly one <lexelt>.")
    return list(Corpus(instances, name))


def _instance(lexelt: Element, element: Element, name: str) -> Instance:
    word, id, context = lexelt.get("item", "").strip(), element.get("id", "").strip(), element.find("context")
    head = None if context is None else context.find(".//head")
    if not word or not id:
        raise ValueError(f"{name}: each <lexelt> needs an item, and each <instance> an id.")
    if context is None or head is None or not (target := "".join(head.itertext()).strip()):
        raise ValueError(f"{name}: instance {id} needs a <context> whose <head> marks the ambiguous word.")
    head.text = "\0" + (head.text or "")  # XML cannot hold this character, so it marks the spot safely
    left, _, rest = "".join(context.itertext()).partition("\0")
    try:
        sentence, position = _tagged(element, left, target) or around(
            left, target, rest.lstrip()[len(target) :]
        )
    except ValueError as error:
        raise ValueError(f"{name}, instance {id}: {error}") from None
    answers = tuple(
        label for answer in element.iter("answer") if (label := answer.get("senseid", "").strip())
    )
    return Instance(id, word, sentence, position, answers)


def _tagged(element: Element, left: str, target: str) -> tuple[Sentence, int] | None:
    """The file's own tokens, with compounds in their parts, if they line up with the head."""
    parts = [
        part for word in element.iterfind("postagging/word") for part in word.findall("subword") or [word]
    ]
    sentence = tuple(
        token(text, part.get("pos", "")) for part in parts if (text := part.findtext("token", "").strip())
    )
    offset = len("".join(left.split()))
    starts = accumulate((len("".join(item.text.split())) for item in sentence), initial=0)
    for position, (start, item) in enumerate(zip(starts, sentence, strict=False)):
        if start == offset and item.text == target:
            return sentence, position
    return None


def _same_id(id: str) -> str:
    return re.sub(r"(?<=\.)0+(?=\d+$)", "", id)  # 中医.1 in SemEval's XML is 中医.01 in its keys


def apply_key(instances: list[Instance], lines: Iterable[str], name: str) -> list[Instance]:
    """The instances with the key's answers and its spelling of their ids. The two must match one for one."""
    index = {(item.word, _same_id(item.id)): number for number, item in enumerate(instances)}
    words, answered = {item.word for item in instances}, dict[int, Instance]()
    for line_number, line in enumerate(lines, 1):
        place = f"{name}, line {line_number}"
        cells = line.partition("!!")[0].split()
        if line.strip().count("\t") >= 2:  # then a label may hold a space
            cells = [cell.strip() for cell in line.partition("!!")[0].split("\t") if cell.strip()]
        elif len(cells) < 3:  # saved from a spreadsheet
            cells = re.findall(r'[^\s,;"]+', line.partition("!!")[0])
        if not cells or cells[0].startswith("#"):
            continue
        has_id = len(cells) >= 3 and re.search(r"[^\W\d]\S*\.\d+$", cells[1])
        if not answered and line_number <= 5 and cells[0] not in words and not has_id:
            continue  # a title or a header
        if len(cells) < 3:
            raise ValueError(f"{place}: expected 'word id label'. Is the file cut off?")
        number = index.get((cells[0], _same_id(cells[1])))
        if number is None:
            raise ValueError(
                f"{place}: the corpus has no instance {cells[1]} of {cells[0]}. Is this its key?"
            )
        if number in answered:
            raise ValueError(f"{place}: duplicate id {cells[1]}.")
        answered[number] = instances[number]._replace(id=cells[1], answers=tuple(cells[2:]))
    if missing := [item.id for number, item in enumerate(instances) if number not in answered]:
        raise ValueError(
            f"{name} has no answer for {missing[0]} ({len(missing)} missing in all). "
            "Is the key cut off, or for another corpus?"
        )
    return [answered[number] for number in range(len(instances))]
