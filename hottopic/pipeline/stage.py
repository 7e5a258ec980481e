"""What a stage declares, and the work in progress that stages read and add to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import SimpleNamespace
from typing import Any, Literal, cast

import pyarrow as pa

from hottopic.cluster.method import Method
from hottopic.config.options import Options
from hottopic.fingerprint import fingerprint
from hottopic.meaning.embedding import Embed, embed_in_memory
from hottopic.preprocess.terms import TermCounts
from hottopic.window import Window

# What can change while a window's posts stay the same: earlier days' terms, and likes, reposts and replies.
Input = Literal["history", "counts"]


@dataclass
class Work:
    """One window on its way through the stages. `work["terms"]` is the product of that name."""

    posts: pa.Table
    load_history: Callable[[], Sequence[TermCounts]]
    method: Method
    products: dict[str, Any]
    embed: Embed = field(default_factory=embed_in_memory)  # called only if a model is chosen

    def __getitem__(self, product: str) -> Any:
        return self.products[product]

    @cached_property
    def window(self) -> Window:
        return Window(self.posts, self["terms"], self.load_history())


@dataclass(frozen=True)
class Stage:
    """One step of an analysis. It may read the window's posts and the products of all earlier stages.

    Attributes
    ----------
    name : what the Prefect UI and the stored steps call it.
    product : the name under which later stages find its result.
    function : makes that result.
    options : the fields of `Options` that it reads. It is given no others, so none can be forgotten here.
    inputs : whether it reads the history and the counts, under a given method.
    is_shared : whether its product is the same under every method.
    """

    name: str
    product: str
    function: Callable[[Work, Options], Any]
    options: tuple[str, ...] = ()
    inputs: Callable[[Method], dict[Input, bool]] = lambda method: {}
    is_shared: bool = False

    def run(self, work: Work, options: Options) -> None:
        declared = SimpleNamespace(**{name: getattr(options, name) for name in self.options})
        work.products[self.product] = self.function(work, cast(Options, declared))

    def take_fingerprint(
        self, earlier: object, options: Options, method: Method, versions: dict[Input, object]
    ) -> str:
        """Return a hash that changes whenever the stage must run again.

        `earlier` is the fingerprint of the stage before, and `versions` has a value for each input that
        changes when the input does.
        """
        # Defaults are left out, so that a release which adds an option keeps the stored fingerprints valid.
        usual = Options()
        chosen = {
            name: value for name in self.options if (value := getattr(options, name)) != getattr(usual, name)
        }
        return fingerprint(
            earlier,
            chosen,
            {name: versions[name] for name, is_read in self.inputs(method).items() if is_read},
        )
