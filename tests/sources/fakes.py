"""Servers on loopback that answer as the platforms' documentation says, with made-up posts."""

import html
import json
import random
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta, timezone
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

TOKEN = "made-up/Token%3D42"
POSTS = "app.bsky.feed.post"
V2_PATH = "/xrpc/network.bsky.jetstream.subscribeEvents"
DROP = "drop the connection"


def now():
    return datetime.now(UTC)


def ago(**offset):
    return now() - timedelta(**offset)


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
    likes: int = 3
    card: str | None = None  # the headline of the page that it links to
    labels: tuple = ()  # from moderators
    is_sensitive: bool = False

    @property
    def author(self):
        return f"user{self.number}"


def make_posts(count, first=1, text="the harbour ferry is late", **fields):
    """Posts of yesterday, a minute apart, each with a text of its own."""
    return [Post(n, yesterday(minutes=n), f"{text} {n}", **fields) for n in range(first, first + count)]


def make_story(number, size):
    """Posts of yesterday that share made-up words with one another and with no other story."""
    draw = random.Random(number)
    words = ["".join(draw.choices("bdgkmptvz", k=7)) for _ in range(8)]
    posts = make_posts(size, first=number * 1000 + 1)
    times = (post.at for post in make_posts(size))
    return [replace(p, at=next(times), text=" ".join(draw.sample(words, 7))) for p in posts]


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
        self.posts, self.requests, self.faults, self.bodies = list(posts), [], [], []
        self.stall_at, self.stalled, self.released = None, threading.Event(), threading.Event()
        platform = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                address = urlsplit(self.path)
                reply = platform.reply(Request(unquote(address.path), parse_qs(address.query), self.headers))
                if reply != DROP:
                    status, body, headers = (*reply, {})[:3]
                    content = body if isinstance(body, bytes) else json.dumps(body).encode()
                    self.send_response(status)
                    for name, value in {"Content-Length": len(content), **headers}.items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    with suppress(ConnectionError):
                        self.wfile.write(content)

            def do_POST(self):
                platform.bodies.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self.do_GET()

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
    """A post's number is its id, so a post that is added with a low number is a back-dated status."""

    access = hashtag_access = "public"
    trending_tags = trending_posts = ()
    has_lookups = True

    @property
    def settings(self):
        return {"type": "mastodon", "url": self.url}

    @property
    def page_requests(self):
        return [request for request in self.requests if "/timelines/" in request.path]

    def answer(self, request):
        if request.path == "/api/v2/instance":
            levels = {"live_feeds": self.access, "hashtag_feeds": self.hashtag_access}
            access = {kind: {"local": level, "remote": level} for kind, level in levels.items()}
            return 200, {"configuration": {"timelines_access": access}}
        limit = min(40, int(request.get("limit", 20)))
        if request.path == "/api/v1/trends/tags":
            return 200, [
                {"name": tag, "url": f"{self.url}/tags/{tag}", "history": []} for tag in self.trending_tags
            ]
        if request.path == "/api/v1/trends/statuses":
            return 200, list(map(self.status, self.trending_posts[int(request.get("offset", 0)) :][:limit]))
        if request.path == "/api/v1/statuses" and self.has_lookups:
            if len(ids := request.query["id[]"]) > 20:
                return 422, {"error": "Mastodon::ValidationError"}
            return 200, [self.status(post) for post in self.posts if str(post.number) in ids]
        posts, access = self.newest_first(), self.access
        if request.path.startswith("/api/v1/timelines/tag/"):
            posts = [post for post in posts if f"#{request.path.rpartition('/')[2]}" in post.text.lower()]
            access = self.hashtag_access
            if not posts:
                return 404, {"error": "Record not found"}
        elif request.path != "/api/v1/timelines/public":
            return 404, b"<html>Not here</html>"
        if access == "disabled" or (
            access != "public" and request.headers["Authorization"] != f"Bearer {TOKEN}"
        ):
            return 200, []
        lowest, highest = int(request.get("min_id", 0)), int(request.get("max_id", 10**20))
        posts = [post for post in posts if lowest < post.number < highest]
        return 200, [self.status(post) for post in (posts[-limit:] if lowest else posts[:limit])]

    @staticmethod
    def status(post):
        card = {"url": "https://news.example/1", "title": "Today", "description": post.card, "type": "link"}
        account = {"id": "1", "username": post.author, "acct": f"{post.author}@town.example", "bot": False}
        return {
            "id": str(post.number),
            "created_at": iso(post.at),
            "in_reply_to_id": None,
            "sensitive": post.is_sensitive,
            "spoiler_text": "",
            "visibility": "public",
            "language": post.lang,
            "uri": f"https://town.example/users/{post.author}/statuses/{post.number}",
            "url": f"https://town.example/@{post.author}/{post.number}",
            "replies_count": 2,
            "reblogs_count": 1,
            "favourites_count": post.likes,
            "edited_at": None,
            "content": f"<p>{html.escape(post.text)}</p>",
            "reblog": None,
            "account": account | {"created_at": "2022-11-01T00:00:00.000Z", "indexable": True},
            "media_attachments": [],
            "tags": [],
            "quote": None,
            "card": post.card and card,
        }


class FakeX(Platform):
    """`billed` counts what was served, in posts. `clock` can be replaced, to let a day pass."""

    spelling, billed = "tweet", 0
    clock = staticmethod(now)
    FIRST_ID = 19 * 10**17
    SHARED_FIELDS = "created_at lang possibly_sensitive public_metrics"
    FIELDS = (("tweet", "author_id note_tweet referenced_tweets"), ("post", "note_post"))

    def __init__(self, posts=()):
        super().__init__(posts)
        self.edits = {}  # a post's number -> that of its earlier version

    @property
    def settings(self):
        return {"type": "x", "url": self.url, "query": "ferry", "spelling": self.spelling}

    def answer(self, request):
        if request.headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, {"title": "Unauthorized", "detail": "Unauthorized", "type": "about:blank"}
        present = self.clock()
        size, week_ago = int(request.get("max_results", 10)), present - timedelta(7)
        start = datetime.fromisoformat(request.get("start_time") or iso(week_ago))
        end = datetime.fromisoformat(request.get("end_time") or iso(present - timedelta(seconds=30)))
        since = int(request.get("since_id", self.FIRST_ID)) - self.FIRST_ID
        fields = set(request.get(f"{self.spelling}.fields", "").split(","))
        is_valid = (
            request.path == "/2/tweets/search/recent"
            and request.get("query")
            and {"created_at"}
            <= fields
            <= {*self.SHARED_FIELDS.split(), *dict(self.FIELDS)[self.spelling].split()}
            and 10 <= size <= 100
            and week_ago <= start <= end <= present - timedelta(seconds=10)
            and not (request.query.keys() & {"start_time", "end_time"} and request.get("since_id"))
            and not any(post.number == since and post.at < week_ago for post in self.posts)
        )
        if not is_valid:
            return 400, {"title": "Invalid Request", "detail": "A parameter is not valid."}
        below, least_likes = (
            int(request.get("next_token", 10**9)),
            request.get("query").partition("min_likes:")[2],
        )
        posts = [
            post
            for post in self.newest_first()
            if since < post.number < below
            and start <= post.at < end
            # A post gains its likes within three hours.
            and post.likes * min(1, (present - post.at) / timedelta(hours=3)) >= int(least_likes or 0)
        ]
        data = [self.tweet(post, fields) for post in posts[:size]]
        if not data:
            return 200, {"meta": {"result_count": 0}}
        meta = {"result_count": len(data), "newest_id": data[0]["id"], "oldest_id": data[-1]["id"]}
        page = {
            "data": data,
            "meta": meta | ({"next_token": str(posts[size - 1].number)} if posts[size:] else {}),
        }
        self.billed += len(data)
        if request.get("expansions") == "author_id":
            page["includes"] = {"users": [{"id": str(p.number), "username": p.author} for p in posts[:size]]}
            self.billed += 2 * len(data)
        return 200, page

    def tweet(self, post, fields=()):
        reposts = "retweet_count" if self.spelling == "tweet" else "repost_count"
        versions = [str(self.FIRST_ID + n) for n in (self.edits.get(post.number), post.number) if n]
        optional = {"possibly_sensitive": post.is_sensitive}
        optional |= {f"note_{self.spelling}": {"text": post.text}} if len(post.text) > 280 else {}
        return {
            "id": versions[-1],
            "edit_history_tweet_ids": versions,
            "created_at": iso(post.at),
            "author_id": str(post.number),
            "lang": post.lang,
            "text": post.text[:280],
            "public_metrics": {reposts: 1, "reply_count": 2, "like_count": post.likes, "quote_count": 0},
        } | {name: value for name, value in optional.items() if name in fields}


class FakeFeeds(Platform):
    """Serves post n in feed n % `feeds`: the even feeds as RSS with an ETag, the odd as Atom with a date."""

    feeds, length = 6, 20

    @property
    def settings(self):
        return {"type": "feeds", "urls": [f"{self.url}/{number}/feed/" for number in range(self.feeds)]}

    def answer(self, request):
        number = int(request.path.split("/")[1])
        posts = [post for post in self.newest_first() if post.number % self.feeds == number][: self.length]
        if number % 2:
            name, condition = "Last-Modified", "If-Modified-Since"
            version = format_datetime(max((post.at for post in posts), default=yesterday()), usegmt=True)
        else:
            name, condition, version = "ETag", "If-None-Match", f'"{hash(str(posts))}"'
        if request.headers[condition] == version:
            return 304, b""
        feed = (self.atom if number % 2 else self.rss)(f"Newsroom {number}", posts)
        return 200, feed.encode(), {name: version, "Content-Type": "application/xml"}

    @staticmethod
    def rss(title, posts):
        items = (
            f"""<item><title>{html.escape(post.text)}</title><link>https://news.example/{post.number}</link>
            <guid isPermaLink="false">{post.number}</guid>
            <pubDate>{format_datetime(post.at)}</pubDate></item>"""
            for post in posts
        )
        return f'<rss version="2.0"><channel><title>{title}</title>{"".join(items)}</channel></rss>'

    @staticmethod
    def atom(title, posts):
        entries = (
            f"""<entry><title>{html.escape(post.text)}</title><link href="https://news.example/{post.number}"/>
            <id>tag:news.example,2025:{post.number}</id><updated>{iso(post.at)}</updated></entry>"""
            for post in posts
        )
        return f'<feed xmlns="http://www.w3.org/2005/Atom"><title>{title}</title>{"".join(entries)}</feed>'


class FakeHackerNews(Platform):
    """A post with a `card` is a comment on a story with that title. Any other is a story."""

    most_hits = 1000

    @property
    def settings(self):
        return {"type": "hackernews", "url": self.url}

    def answer(self, request):
        if request.path != "/api/v1/search_by_date" or request.get("tags") not in (
            "story",
            "(story,comment)",
        ):
            return 400, {"error": "Bad request"}
        bounds = dict(each.split("=") for each in request.get("numericFilters").split(","))
        first, last = int(bounds["created_at_i>"]), int(bounds.get("created_at_i<", 2**40))
        hits = [
            hit
            for hit in map(self.hit, sorted(self.posts, key=lambda post: post.at, reverse=True))
            if first <= hit["created_at_i"] <= last and hit["_tags"][0] in request.get("tags")
        ]
        size = min(int(request.get("hitsPerPage", 20)), self.most_hits)
        return 200, {"hits": hits[:size], "nbHits": len(hits), "page": 0, "hitsPerPage": size}

    @staticmethod
    def hit(post):
        story = {"_tags": ["story"], "title": post.text, "points": post.likes, "num_comments": 2}
        comment = {"_tags": ["comment"], "story_title": post.card, "comment_text": post.text, "points": None}
        times = {"created_at": iso(post.at), "created_at_i": int(post.at.timestamp())}
        return (
            {"objectID": str(post.number), "author": post.author} | times | (comment if post.card else story)
        )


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
        did = f"did:plc:{post.author}"
        labels = [
            {"src": "did:plc:moderators", "uri": uri(post), "val": val, "cts": iso(post.at)}
            for val in post.labels
        ]
        on_profile = {"src": did, "uri": f"at://{did}/app.bsky.actor.profile/self"}
        own = [label | on_profile for label in labels if label["val"] == "!no-unauthenticated"]
        return {
            "uri": uri(post),
            "cid": "bafy",
            "author": {"did": did, "handle": f"{post.author}.example", "labels": own},
            "labels": [label for label in labels if label["val"] != "!no-unauthenticated"],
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
        if post.card:
            card = {"uri": "https://news.example/1", "title": post.card, "description": ""}
            usual["embed"] = {"$type": "app.bsky.embed.external", "external": card}
        body |= {"cid": "bafy", "record": usual | record}
    return event(post, at or post.at, "commit", body)


def account(post, at, status):
    return event(post, at, "account", {"did": f"did:plc:{post.author}", "active": False, "status": status})


def as_v2(frame):
    kind = frame["kind"]
    seen = iso(datetime.fromtimestamp(frame["time_us"] / 1e6, UTC))
    payload = {
        "$type": f"{V2_PATH[6:]}#{kind}",
        "seq": frame.get("cursor"),
        "did": frame["did"],
        "time": seen,
    }
    return {
        "$type": "message",
        "payload": payload | (frame[kind] if kind == "commit" else {kind: frame[kind]}),
    }


class FakeJetstream:
    """Replays `events` from the first at or after the cursor, and then turns live.

    `faults` are for the next connections: a status to refuse with, or (frames to send, what to do then).
    With `first_sequence` it is a new server, which numbers its events and starts a time cursor an hour early.
    """

    is_live, first_sequence, sent = True, None, 0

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
        if address.path == V2_PATH and self.cursors[-1] < (self.first_sequence or 0):
            return connection.respond(400, "CursorTooOld")
        return None

    def number_events(self):
        if self.first_sequence is None:
            return self.events
        return [each | {"cursor": number} for number, each in enumerate(self.events, self.first_sequence)]

    def find_start(self, cursor):
        if cursor < 10**15:
            return max(0, cursor - self.first_sequence)
        if self.first_sequence:
            cursor -= 3600 * 10**6
        return next((i for i, each in enumerate(self.events) if each["time_us"] >= cursor), len(self.events))

    def on_connection(self):
        """For a test to replace."""

    def replay(self, connection):
        self.on_connection()
        shape = as_v2 if connection.request.path.startswith(V2_PATH) else dict
        frames = [
            json.dumps(shape(each)) for each in self.number_events()[self.find_start(self.cursors[-1]) :]
        ]
        count, ending = self.faults.pop(0) if self.faults else (None, None)
        with suppress(ConnectionClosed):
            for frame in frames[:count]:
                connection.send(frame)
                self.sent += 1
            if ending == DROP:
                connection.close_socket()
            elif ending == "stall":
                self.stalled.set()
                self.released.wait()
            elif ending == "trickle":
                while not self.released.wait(0.02):
                    connection.send(json.dumps(shape(event(Post(0, now(), ""), now(), "identity", {}))))
            elif ending:
                connection.send(json.dumps({"$type": "error", "error": ending}))
            elif self.is_live:
                live = event(Post(0, now(), ""), now(), "identity", {"handle": "new.example"})
                self.events.append(live)
                connection.send(json.dumps(shape(self.number_events()[-1])))
            else:
                connection.recv()  # silence, until the client leaves
