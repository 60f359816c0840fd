from PySide6.QtCore import QObject


class CourseGuide(QObject):
    def move_by(self, by: int) -> None:
        pass
