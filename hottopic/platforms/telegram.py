"""Telegram, as Telegram Desktop exports it."""

from hottopic.platforms.platform import Contents, Platform, Record, as_record, as_records

PREFIX = "t.me/c/"
GROUPS_AND_CHANNELS = ("_group", "_supergroup", "_channel")  # how their types end


class Telegram(Platform):
    name = "telegram"
    id_prefix = PREFIX
    link = (r"^(.+)$", r"https://\1")
    has_own_repost_counts = True
    envelope_keys = frozenset({"messages", "chats"})

    def open(self, record: Record) -> Contents | None:
        """Open the export of one chat, or of a whole account."""
        if _is_chat(record):
            return Contents([_complete(message, record) for message in as_records(record["messages"])])
        if "list" not in as_record(record.get("chats")):
            return None
        lists = (as_record(record.get(key)).get("list") for key in ("chats", "left_chats"))
        chats = [chat for listed in lists for chat in as_records(listed) if _is_chat(chat)]
        # An account's export also holds its direct messages and its notes to itself.
        shared = [chat for chat in chats if chat["type"].endswith(GROUPS_AND_CHANNELS)]
        private = [chat for chat in chats if not chat["type"].endswith(GROUPS_AND_CHANNELS)]
        return Contents(shared, others=sum(len(chat["messages"]) for chat in private))


def _is_chat(record: Record) -> bool:
    kind = record.get("type")
    return (
        isinstance(record.get("messages"), list)
        and isinstance(kind, str)
        and kind.endswith((*GROUPS_AND_CHANNELS, "_chat", "saved_messages"))
    )


def _complete(message: Record, chat: Record) -> Record:
    """Add what the format's paths cannot say."""
    message = {"from_id": None, **message}
    if "id" in chat and "id" in message:  # each chat numbers its messages from 1
        message["address"] = f"{PREFIX}{chat['id']}/{message['id']}"
    if message.get("forwarded_from"):
        message["repost_of"] = f"@{message['forwarded_from']}"
    if counts := [reaction.get("count") for reaction in as_records(message.get("reactions"))]:
        message["reaction_count"] = sum(count for count in counts if isinstance(count, int))
    return message
