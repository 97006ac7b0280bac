"""What every reader is given."""

from typing import NamedTuple

from saaransh.files.decoding import decode


class Source(NamedTuple):
    data: bytes
    name: str
    encoding: str | None = None  # as the user named it

    def text(self) -> str:
        return decode(self.data, self.name, self.encoding)
