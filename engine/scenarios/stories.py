"""The same problem in other words. A machine's `story` picks one."""

from dataclasses import dataclass

from engine.text import Text


@dataclass(frozen=True)
class Story:
    name: Text
    lever: Text  # the nouns head axes and figures
    pull: Text
    pulls: Text
    pulls_left: Text
    won: Text
    # The rest are sentences with places to fill in.
    numbered: Text
    why: Text
    record: Text
    task: Text
    bet: Text


STORIES = {
    "casino": Story(
        Text("Casino"),
        Text("Lever"),
        Text("Pull"),
        Text("Pulls"),
        Text("Pulls left"),
        Text("Won"),
        Text("Lever {number}"),
        Text("Why lever {number}?"),
        Text("won {won} of {pulls}"),
        Text("Some levers pay more than others. Win as much as you can."),
        Text("Which lever is really the best?"),
    ),
    "trial": Story(
        Text("Clinical trial"),
        Text("Treatment"),
        Text("Patient"),
        Text("Patients"),
        Text("Patients left"),
        Text("Improved"),
        Text("Treatment {number}"),
        Text("Why treatment {number}?"),
        Text("helped {won} of {pulls}"),
        Text("Some treatments work better than others. Help as many patients as you can."),
        Text("Which treatment is really the best?"),
    ),
    "headlines": Story(
        Text("Headlines"),
        Text("Headline"),
        Text("Reader"),
        Text("Readers"),
        Text("Readers left"),
        Text("Clicks"),
        Text("Headline {number}"),
        Text("Why headline {number}?"),
        Text("{won} of {pulls} clicked"),
        Text("Some headlines draw more readers than others. Get as many clicks as you can."),
        Text("Which headline is really the best?"),
    ),
    "restaurants": Story(
        Text("Restaurants"),
        Text("Restaurant"),
        Text("Meal"),
        Text("Meals"),
        Text("Meals left"),
        Text("Enjoyed"),
        Text("Restaurant {number}"),
        Text("Why restaurant {number}?"),
        Text("liked {won} of {pulls}"),
        Text("Some kitchens are better than others. Have as many good meals as you can."),
        Text("Which restaurant is really the best?"),
    ),
}
