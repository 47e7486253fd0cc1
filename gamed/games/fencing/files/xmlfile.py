"""Unzips and parses a file of XML, in bounded time and memory."""

import io
import re
import zipfile
import zlib
from codecs import BOM_UTF8
from html.entities import name2codepoint
from xml.etree.ElementTree import Element, TreeBuilder
from xml.sax import ContentHandler, SAXException
from xml.sax.handler import LexicalHandler, property_lexical_handler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import create_parser
from ftfy.fixes import unescape_html

from gamed.games.fencing.files import refusals

DEPTH = 50

_PLAIN_DOCTYPE = re.compile(rb"<!DOCTYPE[^\[<>]*+>")
_ENTITY = re.compile(rb"&(\w{2,8});")
_TAG = re.compile(rb"<[^<>]*+>")
_NO_BREAK = "\xa0".encode()
# Python can bound what these two expand to, but not what bzip2 or LZMA does.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


def parse(content: bytes, most_bytes: int, most_elements: int) -> Element:
    """Tags come back without their namespace prefixes."""
    if _trimmed(content).startswith(b"PK"):
        content = _unzip(content, most_bytes)
    content = _PLAIN_DOCTYPE.sub(b"", _trimmed(content), count=1)
    if _NO_BREAK in content:  # Pasting from a page puts them between attributes.
        content = _TAG.sub(lambda tag: tag[0].replace(_NO_BREAK, b" "), content, most_elements)
    tree = _Tree(most_elements)
    # SAX leaves namespaces alone. Expanding a long one for every name would be a bomb too.
    parser = create_parser(forbid_dtd=True)
    parser.setContentHandler(tree)
    parser.setProperty(property_lexical_handler, tree)
    try:
        parser.parse(io.BytesIO(_ENTITY.sub(_numbered, content)))
    except DefusedXmlException:
        raise refusals.too_large("its XML has a DTD, which can expand without limit") from None
    except (SAXException, LookupError, ValueError) as error:
        if not tree.ended:  # Whatever follows the root is ignored.
            why = str(error).removeprefix("<unknown>:")
            raise refusals.not_a_puzzle(f"it is not XML ({why:.80})") from None
    return tree.builder.close()


def _trimmed(content: bytes) -> bytes:
    """XML allows nothing before its declaration, but people leave blank lines there."""
    return content.removeprefix(BOM_UTF8).lstrip()


def _numbered(entity: re.Match[bytes]) -> bytes:
    """Publishers write HTML's entities, such as &nbsp;, which XML does not have."""
    code = name2codepoint.get(entity[1].decode())
    return b"&#%d;" % code if code and code > 127 else entity[0]


def _unzip(content: bytes, most_bytes: int) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            files = [f for f in archive.infolist() if not f.filename.endswith("/")]
            if not files:
                raise refusals.not_a_puzzle("it is an empty zip file")
            file = min(files, key=_unlikeliness)
            if file.file_size > most_bytes:
                why = f"puzzle_bytes is {most_bytes}, and it unzips to {file.file_size}"
                raise refusals.too_large(why, "puzzle_bytes")
            if file.flag_bits & 1:
                raise refusals.locked("its zip file needs a password")
            if file.compress_type not in _METHODS:
                raise refusals.not_a_puzzle("it is zipped by a method other than deflate")
            with archive.open(file) as member:
                return member.read(most_bytes)
    except _DAMAGE:
        raise refusals.not_a_puzzle("it is a damaged zip file") from None


def _unlikeliness(file: zipfile.ZipInfo) -> tuple[bool, bool]:
    name = file.filename.lower().rpartition("/")[2]
    return name.startswith("."), not name.endswith((".xml", ".jpz"))


class _Tree(ContentHandler, LexicalHandler):
    def __init__(self, most_elements: int) -> None:
        super().__init__()
        self.builder = TreeBuilder()
        self.ended = False
        self._most = most_elements
        self._count = self._depth = 0
        self._cdata: list[str] | None = None

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self._count += 1
        self._depth += 1
        if self._depth > DEPTH:
            raise refusals.too_large("it is nested too deeply")
        if self._count > self._most:
            raise refusals.too_large(f"its XML has over {self._most} elements")
        self.builder.start(name.rpartition(":")[2], dict(attrs.items()))

    def endElement(self, name: str) -> None:
        self._depth -= 1
        self.ended = not self._depth
        self.builder.end(name.rpartition(":")[2])

    def characters(self, content: str) -> None:
        if self._cdata is None:
            self.builder.data(content)
        else:
            self._cdata.append(content)

    def startCDATA(self) -> None:
        self._cdata = []

    def endCDATA(self) -> None:
        """XML leaves the entities in it alone, but publishers mean them."""
        self.builder.data(unescape_html("".join(self._cdata or ())))
        self._cdata = None
