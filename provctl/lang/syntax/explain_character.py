"""What to say about a character that starts no token. Most arrive by copy and paste."""

from provctl.lang.syntax.errors import ParseError

_USE_QUOTES = 'strings take straight double quotes: `"text"`'
_KNOWN = [
    ("\u201c\u201d\u201e\u2018\u2019", "a curly quote", _USE_QUOTES),
    ("\u00a0\u2007\u202f", "a no-break space", "replace it with an ordinary space"),
    ("\u2010\u2011\u2013\u2014\u2212", "a typographic dash", "replace it with `-`"),
    ("\u200b\u200c\u200d\u2060\ufeff", "an invisible character", "delete it"),
    ("`", "a backtick", _USE_QUOTES),
    ("'", "a `'` that starts no enum tag", f"a tag is written `'Name`, and {_USE_QUOTES}"),
    ("$", "`$`", 'to put a value in a string, write `"%{name}"`'),
]


def stray_character(text: str, offset: int) -> ParseError:
    """The fault for the character at `offset`."""
    character = text[offset]
    found, help = _describe(character)
    if not (character.isascii() and character.isprintable()):
        found += f" (U+{ord(character):04X})"
    return ParseError("syntax.character", f"found {found}", offset, offset + 1, help)


def _describe(character: str) -> tuple[str, str | None]:
    for characters, name, help in _KNOWN:
        if character in characters:
            return name, help
    if character.isspace() or not character.isprintable():
        return "an invisible character", "delete it, or replace it with an ordinary space"
    if character.isalnum():
        return f"`{character}` in a name", "names are ASCII; a field's name can go in double quotes"
    return f"`{character}`, which means nothing outside a string", None
