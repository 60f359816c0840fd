"""Messages for the user, from any thread. The window shows them without stopping anything."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal

from engine.paths import data_folder
from engine.text import InputError, _

log = logging.getLogger(__name__)
LOG_NAME = "leverlab.log"


class Notices(QObject):
    posted = Signal(str, bool)  # the text, and whether it reports a fault

    def tell(self, text: str) -> None:
        self.posted.emit(text, False)

    def complain(self, text: str) -> None:
        self.posted.emit(text, True)

    def report(self, error: BaseException) -> None:
        """Bad input speaks for itself. Anything else is a fault of ours, and is logged."""
        if isinstance(error, InputError):
            self.complain(str(error))
            return
        log.error("Unexpected fault", exc_info=error)
        cause = f"{type(error).__name__}: {error}"
        self.complain(
            _(
                "Something went wrong: {cause}\nThe details are in {log}",
                cause=cause,
                log=data_folder() / LOG_NAME,
            )
        )


NOTICES = Notices()


@contextmanager
def refusals_shown() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        NOTICES.report(error)
