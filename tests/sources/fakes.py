"""Servers on loopback that answer as the platforms' documentation says, with made-up posts."""

import html
import json
import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, timezone
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

TOKEN = "made-up/Token%3D42"
POSTS = "app.bsky.feed.post"
V2_PATH = "/xrpc/network.bsky.jetstream.subscribeEvents"
DROP = "drop the connection"


def now():
    return datetime.now(UTC)


def yesterday(**offset):
    return datetime.combine(now().date() - timedelta(1), time(), UTC) + timedelta(**offset)


def iso(moment):
    return moment.isoformat(timespec="microseconds").replace("+00:00", "Z")


@dataclass
class Post:
    number: int
    at: datetime
    text: str
    lang: str = "en"

    @property
    def author(self):
        return f"user{self.number}"


def make_posts(count, first=1, text="the harbour ferry is late", **fields):
    """Posts of yesterday, a minute apart, each with a text of its own."""
    return [Post(n, yesterday(minutes=n), f"{text} {n}", **fields) for n in range(first, first + count)]


@dataclass
class Request:
    path: str
    query: dict
    headers: dict

    def get(self, name, default=None):
        return self.query.get(name, [default])[0]


class Platform:
    """`faults` answer the next requests: (status, body, headers), DROP, or None to serve as usual."""

    def __init__(self, posts=()):
        self.posts, self.requests, self.faults = list(posts), [], []
        self.stall_at, self.stalled, self.released = None, threading.Event(), threading.Event()
        platform = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                address = urlsplit(self.path)
                reply = platform.reply(Request(address.path, parse_qs(address.query), self.headers))
                if reply != DROP:
                    status, body, headers = (*reply, {})[:3]
                    content = body if isinstance(body, bytes) else json.dumps(body).encode()
                    self.send_response(status)
                    for name, value in {"Content-Length": len(content), **headers}.items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    with suppress(ConnectionError):
                        self.wfile.write(content)

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.released.set()
        self.server.shutdown()
        self.server.server_close()

    def reply(self, request):
        self.requests.append(request)
        if len(self.requests) == self.stall_at:
            self.stalled.set()
            self.released.wait()
        fault = self.faults.pop(0) if self.faults else None
        if fault == DROP:
            self.answer(request)  # served, and billed, but lost on the way
        return fault or self.answer(request)

    def newest_first(self):
        return sorted(self.posts, key=lambda post: -post.number)


class FakeMastodon(Platform):
    access = "public"

    @property
    def settings(self):
        return {"type": "mastodon", "url": self.url}

    def answer(self, request):
        if request.path == "/api/v2/instance":
            feeds = {"local": self.access, "remote": self.access}
            return 200, {"configuration": {"timelines_access": {"live_feeds": feeds, "hashtag_feeds": feeds}}}
        posts = self.newest_first()
        if request.path.startswith("/api/v1/timelines/tag/"):
            posts = [post for post in posts if f"#{request.path.rpartition('/')[2]}" in post.text.lower()]
            if not posts:
                return 404, {"error": "Record not found"}
        elif request.path != "/api/v1/timelines/public":
            return 404, b"<html>Not here</html>"
        if self.access != "public" and request.headers["Authorization"] != f"Bearer {TOKEN}":
            return 200, []
        lowest, highest = int(request.get("min_id", 0)), int(request.get("max_id", 10**20))
        posts = [post for post in posts if lowest < post.number < highest]
        limit = min(40, int(request.get("limit", 20)))
        return 200, [self.status(post) for post in (posts[-limit:] if lowest else posts[:limit])]

    @staticmethod
    def status(post):
        return {
            "id": str(post.number),
            "uri": f"https://town.example/users/{post.author}/statuses/{post.number}",
            "url": f"https://town.example/@{post.author}/{post.number}",
            "created_at": iso(post.at),
            "content": f"<p>{html.escape(post.text)}</p>",
            "spoiler_text": "",
            "visibility": "public",
            "language": post.lang,
            "account": {"id": "1", "username": post.author, "acct": f"{post.author}@town.example"},
            "reblog": None,
            "reblogs_count": 1,
            "replies_count": 2,
            "favourites_count": 3,
        }


class FakeX(Platform):
    spelling, billed = "tweet", 0
    FIRST_ID = 19 * 10**17

    def __init__(self, posts=()):
        super().__init__(posts)
        self.edits = {}  # a post's number -> that of its earlier version

    @property
    def settings(self):
        return {"type": "x", "url": self.url, "query": "ferry", "spelling": self.spelling}

    def answer(self, request):
        if request.headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, {"title": "Unauthorized", "detail": "Unauthorized", "type": "about:blank"}
        size, week_ago = int(request.get("max_results", 10)), now() - timedelta(7)
        start = datetime.fromisoformat(request.get("start_time") or iso(week_ago))
        since = int(request.get("since_id", self.FIRST_ID)) - self.FIRST_ID
        is_valid = (
            request.path == "/2/tweets/search/recent"
            and request.get("query")
            and "created_at" in request.get(f"{self.spelling}.fields", "")
            and 10 <= size <= 100
            and week_ago <= start <= now() - timedelta(seconds=10)
            and not (request.get("start_time") and request.get("since_id"))
            and not any(post.number == since and post.at < week_ago for post in self.posts)
        )
        if not is_valid:
            return 400, {"title": "Invalid Request", "detail": "A parameter is not valid."}
        below = int(request.get("next_token", 10**9))
        posts = [post for post in self.newest_first() if since < post.number < below and post.at >= start]
        data = [self.tweet(post) for post in posts[:size]]
        self.billed += len(data)
        if not data:
            return 200, {"meta": {"result_count": 0}}
        meta = {"result_count": len(data), "newest_id": data[0]["id"], "oldest_id": data[-1]["id"]}
        more = {"next_token": str(posts[size - 1].number)} if len(posts) > size else {}
        return 200, {"data": data, "meta": meta | more}

    def tweet(self, post):
        reposts = "retweet_count" if self.spelling == "tweet" else "repost_count"
        versions = [str(self.FIRST_ID + n) for n in (self.edits.get(post.number), post.number) if n]
        return {
            "id": versions[-1],
            "edit_history_tweet_ids": versions,
            "created_at": iso(post.at),
            "author_id": str(post.number),
            "lang": post.lang,
            "text": post.text[:280],
            "public_metrics": {reposts: 1, "reply_count": 2, "like_count": 3, "quote_count": 0},
        } | ({f"note_{self.spelling}": {"text": post.text}} if len(post.text) > 280 else {})


class FakeWeibo(Platform):
    @property
    def settings(self):
        return {"type": "weibo", "url": self.url, "topics": ["#渡轮#"]}

    def answer(self, request):
        if request.get("access_token") != TOKEN:
            return 403, {"error": f"invalid_access_token {request.get('access_token')}", "error_code": 21332}
        count, page = int(request.get("count", 10)), int(request.get("page", 1))
        if request.path != "/2/search/topics.json" or "#" in request.get("q") or count > 50:
            return 400, {"error": "Param error, see doc for more info", "error_code": 10008}
        posts = self.newest_first()[:200][(page - 1) * count : page * count]
        return 200, {"statuses": [self.status(post) for post in posts], "total_number": len(self.posts)}

    @staticmethod
    def status(post):
        number = 5 * 10**15 + post.number
        return {
            "id": number,
            "idstr": str(number),
            "mid": str(number),
            "created_at": f"{post.at.astimezone(timezone(timedelta(hours=8))):%a %b %d %H:%M:%S %z %Y}",
            "text": post.text,
            "user": {"id": post.number, "idstr": str(post.number), "screen_name": post.author},
            "reposts_count": 1,
            "comments_count": 2,
            "attitudes_count": 3,
        }


class FakeAppView(Platform):
    def answer(self, request):
        uris = request.query["uris"]
        if request.path != "/xrpc/app.bsky.feed.getPosts" or len(uris) > 25:
            return 400, {"error": "InvalidRequest"}
        return 200, {"posts": [self.view(post) for post in self.posts if uri(post) in uris]}

    @staticmethod
    def view(post):
        return {
            "uri": uri(post),
            "cid": "bafy",
            "author": {"did": f"did:plc:{post.author}", "handle": f"{post.author}.example"},
            "record": commit(post)["commit"]["record"],
            "indexedAt": iso(post.at),
            "repostCount": post.number % 3,
            "replyCount": post.number % 2,
            "likeCount": 4 ** (post.number % 5),
        }


def uri(post):
    return f"at://did:plc:{post.author}/{POSTS}/3k{post.number}"


def event(post, at, kind, body):
    return {"did": f"did:plc:{post.author}", "time_us": round(at.timestamp() * 1e6), "kind": kind, kind: body}


def commit(post, operation="create", at=None, **record):
    body = {"rev": "3r", "operation": operation, "collection": POSTS, "rkey": f"3k{post.number}"}
    if operation != "delete":
        usual = {"$type": POSTS, "createdAt": iso(post.at), "text": post.text, "langs": [post.lang]}
        body |= {"cid": "bafy", "record": usual | record}
    return event(post, at or post.at, "commit", body)


def account(post, at, status):
    return event(post, at, "account", {"did": f"did:plc:{post.author}", "active": False, "status": status})


def as_v2(frame):
    kind = frame["kind"]
    seen = iso(datetime.fromtimestamp(frame["time_us"] / 1e6, UTC))
    payload = {"$type": f"{V2_PATH[6:]}#{kind}", "seq": 1, "did": frame["did"], "time": seen}
    return {
        "$type": "message",
        "payload": payload | (frame[kind] if kind == "commit" else {kind: frame[kind]}),
    }


class FakeJetstream:
    """Replays `events` from the first at or after the cursor, and then turns live.

    `faults` are for the next connections: a status to refuse with, or (frames to send, what to do then).
    """

    is_live = True

    def __init__(self, posts=()):
        self.posts, self.events = list(posts), [commit(post) for post in posts]
        self.cursors, self.faults = [], []
        self.stalled, self.released = threading.Event(), threading.Event()
        self.server = serve(self.replay, "127.0.0.1", 0, process_request=self.admit, close_timeout=0.1)
        self.url = f"ws://127.0.0.1:{self.server.socket.getsockname()[1]}"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    @property
    def settings(self):
        return {"type": "bluesky", "url": self.url}

    def close(self):
        self.released.set()
        self.server.shutdown()

    def admit(self, connection, request):
        address = urlsplit(request.path)
        wanted = {"/subscribe": "wantedCollections", V2_PATH: "collections"}.get(address.path)
        query = parse_qs(address.query)
        if query.keys() != {"cursor", wanted} or query[wanted] != [POSTS]:
            return connection.respond(400, "InvalidRequest")
        if self.faults and isinstance(self.faults[0], int):
            return connection.respond(self.faults.pop(0), "Not now")
        self.cursors.append(int(query["cursor"][0]))
        return None

    def replay(self, connection):
        shape = as_v2 if connection.request.path.startswith(V2_PATH) else dict
        start = next(
            (i for i, e in enumerate(self.events) if e["time_us"] >= self.cursors[-1]), len(self.events)
        )
        frames = [json.dumps(shape(each)) for each in self.events[start:]]
        count, ending = self.faults.pop(0) if self.faults else (None, None)
        with suppress(ConnectionClosed):
            for frame in frames[:count]:
                connection.send(frame)
            if ending == DROP:
                connection.close_socket()
            elif ending == "stall":
                self.stalled.set()
                self.released.wait()
            elif ending:
                connection.send(json.dumps({"$type": "error", "error": ending}))
            elif self.is_live:
                live = event(Post(0, now(), ""), now(), "identity", {"handle": "new.example"})
                self.events.append(live)
                connection.send(json.dumps(shape(live)))
            else:
                connection.recv()  # silence, until the client leaves
