"""Chat logs and result files, in whatever encoding they were saved."""

from pathlib import Path

from engine.files import blaming, read_limited

MOST_MEGABYTES = 5


def chat_text(path: Path) -> str:
    import chardet

    with blaming(path):
        data = read_limited(path, MOST_MEGABYTES)
    return data.decode(chardet.detect(data)["encoding"] or "utf-8", errors="replace")
