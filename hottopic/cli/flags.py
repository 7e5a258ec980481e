"""Arguments and options that several commands share."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from hottopic.cluster import METHODS

Files = Annotated[
    list[Path], Argument(help="Files or folders of posts; - is standard input.", metavar="FILE...")
]

CollectionName = Annotated[
    str, Option("--collection", envvar="HOTTOPIC_COLLECTION", metavar="NAME", help="What you watch.")
]
OneOrAllCollections = Annotated[
    str | None,
    Option(
        "--collection", envvar="HOTTOPIC_COLLECTION", metavar="NAME", help="Only this one.  [default: all]"
    ),
]
Timezone = Annotated[
    str | None,
    Option(metavar="ZONE", help="Where a day begins.  [default: UTC]"),
]
MethodName = Annotated[
    str | None,
    Option("--method", metavar="NAME", help=f"One of {', '.join(METHODS)}."),
]
Topics = Annotated[
    int | None,
    Option(min=1, metavar="N", help="How many, for methods that take a count."),
]
Seed = Annotated[int | None, Option(min=0, metavar="N", help="For methods that draw at random.")]
Granularity = Annotated[
    float | None,
    Option(metavar="X", help="Below 1 for broader topics, above 1 for finer."),
]
Parameters = Annotated[
    list[str] | None, Option("--set", metavar="NAME=NUMBER", help="Set a parameter of the method.")
]
Embeddings = Annotated[
    str | None,
    Option(metavar="MODEL", help="Also group by meaning: a sentence model's name or folder, or none."),
]
DayFlag = Annotated[
    datetime | None, Option("--day", formats=["%Y-%m-%d"], metavar="DATE", help="The day, as 2025-03-31.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Limit = Annotated[int, Option(min=1, metavar="N", help="How many to list.")]

Columns = Annotated[
    list[str] | None,
    Option("--column", metavar="FIELD=NAME_OR_NUMBER", help="Say which column holds a field, as text=6."),
]
Keep = Annotated[
    list[str] | None,
    Option("--keep", metavar="COLUMN", help="Keep one of the file's own columns with the posts."),
]
Only = Annotated[
    str | None, Option(metavar="COLUMN=VALUE", help="Count only the posts with this value in a kept column.")
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="The file's text encoding.")]
SourceTimezone = Annotated[str | None, Option(metavar="ZONE", help="The zone of times that name none.")]
PostsDay = Annotated[
    datetime | None,
    Option("--day", formats=["%Y-%m-%d"], metavar="DATE", help="The day of posts that have no time."),
]
CollectedAt = Annotated[
    str | None, Option(metavar="TIME", help="When the file was crawled, for dates such as 昨天 10:18.")
]
