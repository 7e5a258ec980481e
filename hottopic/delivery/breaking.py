"""The message that a story is breaking."""

from hottopic.delivery.message import Message, defuse
from hottopic.report.content import ShownAlert
from hottopic.report.post_text import excerpt
from hottopic.report.wording import describe_surge, list_details


def compose_breaking(collection: str, alert: ShownAlert) -> Message:
    title = f"{'Growing' if alert.is_update else 'Breaking'}, {collection}: {defuse(alert.name)}"
    quotes = [f"“{excerpt(post.text)}” {' · '.join(list_details(post))}" for post in alert.first_posts]
    # The name again, since some targets show no title.
    paragraphs = list(map(defuse, [f"{alert.name}: {describe_surge(alert)}", *quotes]))
    return Message(title, paragraphs, "Today's report has more.")
