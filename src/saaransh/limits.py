"""Every limit on the size of input."""

lazy from zipfile import ZipFile

from saaransh.errors import SaaranshError, TooLargeError

# A long novel has about 3 million characters.
MAX_TEXT_CHARS = 20_000_000
# Of one call of `compress`, which may have as many characters in all as one text.
MAX_PASSAGES = 100_000
# One summary or reference in ROUGE, whose longest common subsequence takes quadratic time.
MAX_SCORED_CHARS = 100_000
# Of an SVD, whose time grows with their square. A few suit summaries; LSA of a corpus takes 300.
MAX_COMPONENTS = 300

# One digest, which is held in memory. A national day's news has about 20,000 articles.
MAX_DIGEST_ARTICLES = 100_000
MAX_DIGEST_CHARS = 400_000_000

# The server. A long novel in JSON with every letter escaped has about 18 MB.
MAX_REQUEST_BYTES = 64_000_000
MAX_REQUEST_TEXTS = 100_000
MAX_REQUEST_FIELDS = 100
MAX_UPLOAD_PAUSE_SECONDS = 60
# What it holds at once, over all clients. Past these it answers 503.
MAX_OPEN_REQUESTS = 512
MAX_OPEN_REQUEST_BYTES = 4 * MAX_REQUEST_BYTES
MAX_WAITING_LONG_JOBS = 32

# One document, with its pictures. A long novel in an Indic script has about 10 MB.
MAX_DOCUMENT_BYTES = 200_000_000
# A DOCX once unpacked, or the streams of a PDF without its pictures.
MAX_UNPACKED_DOCUMENT_BYTES = 250_000_000
MAX_PDF_PAGES = 10_000
MAX_PDF_PAGE_BYTES = 2_000_000  # of text; a newspaper page has about 50,000
MAX_DOWNLOAD_SECONDS = 300
# The XML of a DOCX, without its pictures. Word writes up to 15 tags for an Indic word.
MAX_DOCX_TEXT_BYTES = 100_000_000
MAX_DOCX_TAGS = 4_000_000

# OCR. A page takes a second or two of one core, and A3 at 600 dpi has 70 million pixels.
MAX_OCR_PAGES = 2_000
MAX_PICTURE_PIXELS = 80_000_000
MAX_OCR_SECONDS = 180  # for one run of Tesseract, on one page

# A table's row: the longest text, with room for its other cells. The number of rows has no limit.
MAX_ROW_CHARS = 50_000_000
# Empty rows in a run. A whole Excel sheet has about a million.
MAX_EMPTY_ROWS = 2_000_000
# A workbook once unpacked: about 150,000 news articles. It is held in memory.
MAX_WORKBOOK_BYTES = 1_000_000_000
# So are the empty cells among its filled ones, at 32 bytes each.
MAX_EMPTY_CELLS = 20_000_000

# A model file once unpacked. The shipped ones have under 1 MB.
MAX_MODEL_BYTES = 100_000_000
# The articles that `train` learns from; past this it takes a random sample, and says so.
MAX_TRAINING_CHARS = 100_000_000


def check_unpacked(
    packed: ZipFile | int,
    limit: int,
    name: str,
    way_out: str,
    error: type[SaaranshError] = TooLargeError,
) -> None:
    """`packed` is a zip archive, or the number of bytes that a file has unpacked to so far."""
    # zipfile reads no more of a member than the size stated for it.
    size = packed if isinstance(packed, int) else sum(part.file_size for part in packed.infolist())
    if size > limit:
        raise error(f"{name} unpacks to over {limit:,} bytes, the limit. {way_out}")
