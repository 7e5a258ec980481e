"""Everything besides the posts that decides a day's topics."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Options:
    """How days are analysed."""

    method: str = "peaks"
    topics: int | None = None  # for methods that take a count
    seed: int = 0
    granularity: float = 1.0  # for `peaks`: below 1 is broader, above 1 is finer
    parameters: dict[str, float] = field(default_factory=dict)  # the method's own, by estimator argument
    embeddings: str | None = None  # for `peaks`: a sentence model, as OWNER/NAME or an absolute path
    stop_words: tuple[str, ...] = ()
    muted_words: tuple[str, ...] = ()
    muted_authors: tuple[str, ...] = ()
    adult_posts: bool = False  # whether they may join topics
